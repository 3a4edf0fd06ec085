"""Connections, and the single writer."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.config import Config
from bot.errors import StoreError
from bot.store.schema import migrate

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
Query = Callable[Concatenate[Connection, _Arguments], _Result]

_LARGEST_BATCH = 200


class _Write(NamedTuple):
    query: Callable[[Connection], Any]
    done: asyncio.Future[Any]


class Database:
    """Writes run one after another, so none races another, and share their commits."""

    def __init__(self, readers: AsyncEngine, writer: AsyncEngine) -> None:
        self._readers, self._writer = readers, writer
        self._long_read = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._drain: asyncio.Task[None] | None = None

    async def read(
        self, query: Query[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        try:
            async with self._readers.connect() as connection:
                return await connection.run_sync(query, *args, **kwargs)
        except SQLAlchemyError as error:
            raise _store_error(error) from None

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
        done: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(lambda connection: query(connection, *args, **kwargs), done))
        if self._drain is None or self._drain.done():
            self._drain = asyncio.create_task(self._write_waiting())
        return await asyncio.shield(done)

    async def close(self) -> None:
        if self._drain is not None:
            await asyncio.wait([self._drain])
        await self._readers.dispose()
        await self._writer.dispose()

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        try:
            async with self._writer.begin() as connection:
                results = await connection.run_sync(lambda it: [w.query(it) for w in batch])
        except Exception as error:
            if len(batch) == 1:
                failed = _store_error(error) if isinstance(error, SQLAlchemyError) else error
                batch[0].done.set_exception(failed)
                return
            # All were rolled back. Run alone, only the one at fault fails.
            for write in batch:
                await self._commit([write])
        else:
            for write, result in zip(batch, results, strict=True):
                write.done.set_result(result)


@asynccontextmanager
async def open_database(config: Config) -> AsyncIterator[Database]:
    url = URL.create("sqlite+aiosqlite", database=str(config.database_file))
    database = Database(_sqlite_engine(url, writer=False), _sqlite_engine(url, writer=True))
    try:
        await database.write(migrate)
        yield database
    finally:
        await database.close()


def _sqlite_engine(url: URL, *, writer: bool) -> AsyncEngine:
    # Parameters hold prompts and codes, which must stay out of error messages.
    engine = create_async_engine(
        url, pool_size=1 if writer else 2, max_overflow=0, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if writer:
        # A plain BEGIN that later needs the write lock fails at once, without waiting for it.
        event.listen(engine.sync_engine, "begin", lambda it: it.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _store_error(error: SQLAlchemyError) -> StoreError:
    cause = error.orig if isinstance(error, DBAPIError) else type(error).__name__
    return StoreError(f"the database failed: {cause}")
