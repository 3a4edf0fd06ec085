"""`minilab` as a real process, pointed at the stand-in."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.standin import payloads

MINILAB = [sys.executable, "-m", "bot.cli"]


class Bot:
    def __init__(self, discord, folder: Path, command=MINILAB, **variables):
        self.discord, self.folder, self.command, self.process = discord, folder, command, None
        self.data_dir = folder / "data"
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("MINILAB", "DISCORD"))
        }
        self.variables = inherited | {
            "DISCORD_TOKEN": payloads.TOKEN,
            "MINILAB_COURSE_GUILDS": str(payloads.GUILD),
            "MINILAB_DATA_DIR": str(self.data_dir),
            "MINILAB_DISCORD_API_URL": discord.api_url,
            "MINILAB_DISCORD_GATEWAY_URL": discord.gateway.url,
            **variables,
        }

    @property
    def log(self):
        return (self.folder / "bot.log").read_text()

    @property
    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    @property
    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def sql(self, *queries):
        with closing(sqlite3.connect(self.data_dir / "minilab.sqlite3")) as connection, connection:
            return [connection.execute(query).fetchall() for query in queries][-1]

    async def start(self, *flags, **spawn):
        self.discord.gateway.connected.clear()
        log = self.folder / "bot.log"
        self.process = await self._spawn(["run", *flags], self.variables, log, **spawn)
        waits = [
            asyncio.ensure_future(it)
            for it in (self.discord.gateway.connected.wait(), self.process.wait())
        ]
        await asyncio.wait(waits, timeout=30, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        assert self.discord.gateway.connected.is_set(), self.log
        return self

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), 30)

    async def verb(self, *arguments, **variables):
        """Run another `minilab` command to its end: (exit code, all that it printed)."""
        output = self.folder / "verb.log"
        output.write_text("")
        process = await self._spawn(arguments, self.variables | variables, output)
        try:
            await asyncio.wait_for(process.wait(), 30)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, output.read_text("utf-8")

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        if self.process is not None:
            await self.stop(signal.SIGKILL)

    async def _spawn(self, arguments, environment, output: Path, **options):
        with output.open("a") as file:
            options |= {"env": environment, "cwd": self.folder, "stdout": file, "stderr": file}
            return await asyncio.create_subprocess_exec(*self.command, *arguments, **options)
