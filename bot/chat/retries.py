"""Stopping discord.py from repeating a request that would post twice.

discord.py repeats any request that gets a 502, although Discord may have carried it out. That is
harmless for a channel message, which has a nonce. Follow-ups and forum posts have none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp

_forbidden = ContextVar("retries_forbidden", default=False)


@contextmanager
def forbidden() -> Iterator[None]:
    token = _forbidden.set(True)
    try:
        yield
    finally:
        _forbidden.reset(token)


async def raise_if_forbidden(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
    """Raise on a server error inside `forbidden()`. As a trace callback, it precedes retries."""
    if _forbidden.get() and ended.response.status >= 500:
        ended.response.raise_for_status()
