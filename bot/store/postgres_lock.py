"""Keeping a second bot off a PostgreSQL database, across the server's restarts."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.errors import OperatorError
from bot.store.connecting import BOT_LOCK, FAILURES, postgres_engine, store_error

log = logging.getLogger(__name__)

ANOTHER_BOT = "another MiniLab is using this database. Stop it first."
CHECK_EVERY_SECONDS = 2.0

_THIS_SESSION = text("SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()")
_END_SESSION = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE pid = :pid AND backend_start = :backend_start"
)


class _Lock:
    """A PostgreSQL advisory lock, which lasts as long as the connection that took it."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._connection: AsyncConnection | None = None
        self._session: dict[str, Any] | None = None

    async def take(self) -> bool:
        """Returns False if another bot holds the lock."""
        connection = self._connection = await self._engine.connect()
        # After a network fault, the server may still hold our former session, with its lock.
        if self._session and await connection.scalar(_END_SESSION, self._session):
            raise ConnectionError("the former session is still ending")
        self._session = (await connection.execute(_THIS_SESSION)).one()._asdict()
        return bool(await connection.scalar(text(f"SELECT pg_try_advisory_lock({BOT_LOCK})")))

    async def keep(self, displaced: asyncio.Event) -> None:
        """Take the lock again whenever the connection is lost."""
        while not displaced.is_set():
            await asyncio.sleep(CHECK_EVERY_SECONDS)
            try:
                if self._connection is not None:
                    await self._connection.scalar(text("SELECT 1"))
                elif await self.take():
                    log.info("The database is back")
                else:
                    displaced.set()
            except FAILURES:
                await self.drop()

    async def drop(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.invalidate()
            await connection.close()


@asynccontextmanager
async def sole_bot(url: str, displaced: asyncio.Event) -> AsyncIterator[None]:
    """Hold the lock that keeps other bots out. `displaced` is set if one takes it in an outage."""
    engine = postgres_engine(url, writer=False)
    lock, keeping = _Lock(engine), None
    try:
        try:
            if not await lock.take():
                raise OperatorError(ANOTHER_BOT)
        except FAILURES as error:
            raise store_error(error) from None
        keeping = asyncio.create_task(lock.keep(displaced))
        yield
    finally:
        if keeping is not None:
            keeping.cancel()
            await asyncio.wait([keeping])
        await lock.drop()
        await engine.dispose()
