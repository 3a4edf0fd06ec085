"""Connecting to SQLite or PostgreSQL, and putting their failures into words."""

from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.config import Config
from bot.errors import OperatorError, StoreError

WRITER_LOCK, BOT_LOCK = 0x4D4C01, 0x4D4C02  # PostgreSQL advisory locks
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_SECONDS_FOR_THE_LOCK = 20  # `minilab erase` holds it while it compacts the file
_FIXES = {
    "full": "Free some disk space.",
    "disk I/O": "Check that the disk has space, and is sound.",
    "readonly": "Let the bot's user write to the data folder and its files.",
    "unable to open": "Let the bot's user write to the data folder and its files.",
    "malformed": "It is damaged: put back a backup with `minilab restore-backup`.",
    "not a database": "It is damaged: put back a backup with `minilab restore-backup`.",
    "locked": "Close the other program that is using it.",
}


def make_engine(config: Config, *, writer: bool) -> AsyncEngine:
    # Parameters hold prompts and codes, which must stay out of error messages.
    options = {"pool_size": 1 if writer else 2, "max_overflow": 0, "hide_parameters": True}
    if config.database_url:
        engine = create_async_engine(
            _postgres_url(config.database_url),
            isolation_level="READ COMMITTED" if writer else "AUTOCOMMIT",
            pool_pre_ping=True,
            connect_args={"timeout": 10, "command_timeout": 120},
            **options,
        )
        # As in SQLite, one writer at a time, even counting `minilab erase`.
        begin = f"SELECT pg_advisory_xact_lock({WRITER_LOCK})"
    else:
        url = URL.create("sqlite+aiosqlite", database=str(config.database_file))
        engine = create_async_engine(
            url,
            pool_reset_on_return=None,
            connect_args={"timeout": _SECONDS_FOR_THE_LOCK},
            **options,
        )
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
        # A plain BEGIN that later needs the write lock fails at once, without waiting for it.
        begin = "BEGIN IMMEDIATE"
    if writer:
        event.listen(engine.sync_engine, "begin", lambda it: it.exec_driver_sql(begin))
    return engine


def store_error(error: Exception) -> StoreError:
    original = error.orig if isinstance(error, DBAPIError) else error
    # PostgreSQL's further lines can quote a row.
    cause = (str(original) or type(original).__name__).splitlines()[0]
    fix = next(
        (fix for sign, fix in _FIXES.items() if sign in cause), "`minilab doctor` checks it."
    )
    return StoreError(f"the database failed: {cause}. {fix}")


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _postgres_url(given: str) -> URL:
    if find_spec("asyncpg") is None:
        raise OperatorError("MINILAB_DATABASE_URL needs the `postgres` extra. Install it too.")
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise OperatorError(
            "MINILAB_DATABASE_URL should read postgresql://user:password@host/name."
        ) from None
    # Hosts hand out libpq's options. asyncpg calls one of them `ssl`, and lacks the other.
    query = {
        "ssl" if key == "sslmode" else key: it
        for key, it in url.query.items()
        if key != "channel_binding"
    }
    return url.set(drivername="postgresql+asyncpg", query=query)
