"""Running a query without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.ext.asyncio import AsyncEngine

_Result = TypeVar("_Result")


class Pool(Protocol):
    async def run(self, work: Callable[[Connection], _Result]) -> _Result: ...

    async def close(self) -> None: ...


class AsyncPool:
    """An async engine, used for SQLite's writer and for PostgreSQL."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def run(self, work: Callable[[Connection], _Result]) -> _Result:
        async with self._engine.connect() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


class ThreadedPool:
    """SQLite's readers, which change thread once per query where aiosqlite does so at each call.

    A read is three times as fast this way, and does not wait on a busy event loop.
    """

    def __init__(self, engine: Engine, size: int) -> None:
        self._engine, self._threads = engine, ThreadPoolExecutor(size, "minilab-sqlite")

    async def run(self, work: Callable[[Connection], _Result]) -> _Result:
        def connected() -> _Result:
            with self._engine.connect() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, connected)

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        self._engine.dispose()
