"""Connections, and the single writer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import groupby
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection

from bot.config import Config
from bot.store.engines import FAILURES, make_pool, store_error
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
    """Writes run one after another, so none races another, and share their commits."""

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
        """For reports and exports: one at a time, so that clicks always find a connection."""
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
        """As `write`, but `query` is given `item` together with those waiting beside it."""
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
                await self._commit(_like_with_like(batch))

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
                # All were rolled back. Run alone, only the one at fault fails.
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


def _like_with_like(batch: list[_Write]) -> list[_Write]:
    """Writes that share a query come together, but none passes a plain one, such as an erasure."""
    stretches = groupby(batch, key=lambda write: write.query is _one_by_one)
    return [
        write
        for _, stretch in stretches
        for write in sorted(stretch, key=lambda it: it.query.__name__)
    ]


def _run(connection: Connection, batch: list[_Write]) -> list[Any]:
    runs = groupby(batch, key=lambda write: write.query)
    return [
        result for query, writes in runs for result in query(connection, [it.item for it in writes])
    ]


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
