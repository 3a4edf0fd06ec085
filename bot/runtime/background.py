"""Work that outlives the interaction that asked for it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.errors import StoreError

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, _Result]) -> asyncio.Task[_Result]:
        task = asyncio.create_task(work)
        self.watch(task)
        task.add_done_callback(_log_failure)
        return task

    def watch(self, task: asyncio.Task[Any]) -> None:
        """Make the bot wait for `task` when it shuts down."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finish(self, seconds: float) -> None:
        """Wait up to `seconds` for the running tasks, then cancel those that remain."""
        deadline = asyncio.get_running_loop().time() + seconds
        while self._tasks and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()


def _log_failure(task: asyncio.Task[object]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("%s", error, exc_info=None if isinstance(error, StoreError) else error)
