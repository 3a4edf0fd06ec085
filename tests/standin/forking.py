"""`minilab` in a process of its own, forked from one that has already imported the libraries.

Importing them takes most of a start. The signals, exit codes and limits are still a real process's.
"""

import asyncio
import multiprocessing
import os
import signal
import sys

from bot.cli import main
from tests.standin.process import Bot


def fork(function, *arguments):
    """Start a process that runs the function, and return it."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.standin.preload"])
    child = context.Process(target=function, args=arguments)
    child.start()
    return child


class ForkedBot(Bot):
    async def _spawn(self, arguments, environment, output):
        child = await asyncio.to_thread(fork, _run, arguments, environment, self.folder, output)
        return _Process(child)


def _run(arguments, environment, folder, output):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    with output.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.exit(main(arguments))


class _Process:
    """The part of asyncio's `Process` that `Bot` uses."""

    def __init__(self, child):
        self._child, self.pid = child, child.pid

    @property
    def returncode(self):
        return self._child.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode
