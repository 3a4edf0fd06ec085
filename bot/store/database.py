"""Running queries: reads side by side, and writes through a single writer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection

from bot.config import Config
from bot.store.connecting import FAILURES, make_pool, store_error
from bot.store.pools import Pool

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Query = Callable[Concatenate[Connection, _Arguments], _Result]

_LARGEST_BATCH = 200


class _Write(NamedTuple):
    query: Callable[[Connection, Sequence[Any]], Sequence[Any]]
    item: Any
    done: asyncio.Future[Any]


class Database:
    """Writes run in the order that they were asked for, and those waiting share one commit."""

    def __init__(self, readers: Pool, writer: Pool) -> None:
        self._readers, self._writer = readers, writer
        self.working = True  # whether the last write went through
        self.displaced = asyncio.Event()  # set once another bot has taken the database over
        self._long_read, self._committing = asyncio.Lock(), asyncio.Lock()
        self._waiting: list[_Write] = []
        self._drain: asyncio.Task[None] | None = None

    async def read(
        self, query: Query[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        try:
            return await self._readers.run(lambda it: query(it, *args, **kwargs))
        except FAILURES as error:
            raise store_error(error) from None

    async def read_at_length(
        self, query: Query[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """Like `read`, for slow queries, which take turns so that clicks find a connection."""
        async with self._long_read:
            return await self.read(query, *args, **kwargs)

    async def write(
        self, query: Query[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """Returns once the write is on disk."""
        result: _Result = await self.write_with_others(
            _one_by_one, lambda it: query(it, *args, **kwargs)
        )
        return result

    async def write_with_others(
        self, query: Callable[[Connection, Sequence[_Item]], Sequence[_Result]], item: _Item
    ) -> _Result:
        """Like `write`, but `query` runs once, on the items of all adjacent waiting calls.

        Only answers need this: a whole class sends them at once, and it is four times as fast.
        """
        done: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(query, item, done))
        if self._drain is None or self._drain.done():
            self._drain = asyncio.create_task(self._write_waiting())
        return await asyncio.shield(done)

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Hold back writes and long reads, for work that needs the file to itself."""
        async with self._long_read, self._committing:
            yield

    async def close(self) -> None:
        if self._drain is not None:
            await asyncio.wait([self._drain])
        await self._readers.close()
        await self._writer.close()

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            async with self._committing:
                await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        begun = False

        def transaction(connection: Connection) -> list[Any]:
            nonlocal begun
            with connection.begin():
                begun = True
                return _run(connection, batch)

        try:
            results = await self._writer.run(transaction)
        except Exception as error:
            if begun and len(batch) > 1:
                # The whole batch was rolled back. Retried alone, only the faulty write fails.
                for write in batch:
                    await self._commit([write])
                return
            self.working = not isinstance(error, FAILURES)
            for write in batch:
                write.done.set_exception(error if self.working else store_error(error))
        else:
            self.working = True
            for write, result in zip(batch, results, strict=True):
                write.done.set_result(result)


def _run(connection: Connection, batch: list[_Write]) -> list[Any]:
    results: list[Any] = []
    for query, writes in groupby(batch, key=lambda write: write.query):
        results += query(connection, [write.item for write in writes])
    return results


def _one_by_one(
    connection: Connection, queries: Sequence[Callable[[Connection], Any]]
) -> list[Any]:
    return [query(connection) for query in queries]


@asynccontextmanager
async def connect(config: Config) -> AsyncIterator[Database]:
    database = Database(make_pool(config, writer=False), make_pool(config, writer=True))
    try:
        yield database
    finally:
        await database.close()
