"""The operator's verbs beside a running bot, on a new database and on a large one."""

import sqlite3
import time
from contextlib import closing

from benchmarks.serving import FILL, running
from benchmarks.timing import duration, row


async def seconds(bot, *arguments):
    started = time.perf_counter()
    code, output = await bot.verb(*arguments)
    assert code == 0, output
    return time.perf_counter() - started


def plain_copy(bot):
    """The least that reading the whole database can cost."""
    started, copy = time.perf_counter(), bot.folder / "plain.sqlite3"
    with closing(sqlite3.connect(bot.data_dir / "minilab.sqlite3")) as connection:
        connection.execute("VACUUM INTO ?", (str(copy),))
    copy.unlink()
    return time.perf_counter() - started


async def rows():
    async with running() as small, running() as large:
        await large.stop()
        large.sql(*FILL)
        await large.start()
        for bot in (small, large):
            await bot.discord.slash(7, "quiz")
        for verb in (["doctor"], ["backup", "copy.zip"], ["erase", "7"]):
            new, full = [await seconds(bot, *verb) for bot in (small, large)]
            copy = plain_copy(large)
            yield row(
                f"`{verb[0]}`, on a new database; on 2 million answers",
                f"{duration(new)}; {duration(full)}",
                f"SQLite copying them: {duration(copy)}",
                f"{full / copy:.1f}× its time",
            )
