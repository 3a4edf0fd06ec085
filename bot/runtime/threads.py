"""Long blocking work that must not delay a shutdown."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")

Cancelled = Callable[[], bool]


def never() -> bool:
    return False


async def until_cancelled(work: Callable[..., _Result], *arguments: object) -> _Result:
    """Run `work(*arguments, cancelled)` in a thread. It must give up once `cancelled()` is true."""
    ended = threading.Event()
    try:
        return await asyncio.to_thread(work, *arguments, ended.is_set)
    finally:
        ended.set()
