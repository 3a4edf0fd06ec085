"""Blocking work, off the event loop. Light work never queues behind heavy work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")


class Workers:
    def __init__(self) -> None:
        self._light = ThreadPoolExecutor(1, "minilab-light")
        self._heavy = ThreadPoolExecutor(1, "minilab-heavy")

    async def light(self, work: Callable[[], _Result]) -> _Result:
        """For a few milliseconds of work."""
        return await asyncio.get_running_loop().run_in_executor(self._light, work)

    async def heavy(self, work: Callable[[], _Result]) -> _Result:
        """For longer work, in order of arrival. `InFlight` limits what one person can queue."""
        return await asyncio.get_running_loop().run_in_executor(self._heavy, work)

    def close(self) -> None:
        for pool in (self._light, self._heavy):
            pool.shutdown(cancel_futures=True)
