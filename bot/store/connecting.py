"""Connecting to SQLite or PostgreSQL, and putting their failures into words."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.config import Config
from bot.errors import StoreError
from bot.store.pools import AsyncPool, Pool, ThreadedPool
from bot.store.postgres import connection_settings

WRITER_LOCK, BOT_LOCK = 0x4D4C01, 0x4D4C02  # PostgreSQL advisory locks
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "cache_size=-512",  # 512 KiB a connection is enough, as the system caches the file too
)
_SECONDS_FOR_THE_LOCK = 20  # how long to wait if another program is writing
FAILURES = (SQLAlchemyError, OSError)
_NO_ROOM = "Free some disk space."
_WRITABLE = "Let the bot's user write to the data folder and its files."
_DAMAGED = "It is damaged: put back a backup with `minilab restore-backup`."
_AUTHORITY = (
    "In MINILAB_DATABASE_URL, set sslrootcert to the certificate file that your host gives, "
    "or sslrootcert=system if it gives none."
)
_FIXES = {
    "disk is full": _NO_ROOM,
    "No space left": _NO_ROOM,
    "disk I/O": "Check that the disk has space, and is sound.",
    "readonly database": _WRITABLE,
    "unable to open": _WRITABLE,
    "image is malformed": _DAMAGED,
    "malformed database": _DAMAGED,
    "not a database": _DAMAGED,
    "is locked": "Close the other program that is using it.",
    "certificate": _AUTHORITY,
    "unrecognized configuration parameter": "Take it out of MINILAB_DATABASE_URL.",
    "password authentication": "Check the user and the password in MINILAB_DATABASE_URL.",
}


def make_pool(config: Config, *, writer: bool) -> Pool:
    if config.database_url:
        return AsyncPool(postgres_engine(config.database_url, writer=writer))
    file = str(config.database_file)
    options = _pool_options(writer)
    options |= {"pool_reset_on_return": None, "connect_args": {"timeout": _SECONDS_FOR_THE_LOCK}}
    if not writer:
        readers = create_engine(URL.create("sqlite", database=file), **options)
        event.listen(readers, "connect", _configure_sqlite)
        return ThreadedPool(readers, options["pool_size"])
    engine = create_async_engine(URL.create("sqlite+aiosqlite", database=file), **options)
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    # After a plain BEGIN, a write that finds the database locked fails instead of waiting.
    _begin_with(engine.sync_engine, "BEGIN IMMEDIATE")
    return AsyncPool(engine)


def postgres_engine(given_url: str, *, writer: bool) -> AsyncEngine:
    url, arguments = connection_settings(given_url)
    engine = create_async_engine(
        url,
        isolation_level="READ COMMITTED" if writer else "AUTOCOMMIT",
        pool_pre_ping=True,
        connect_args=arguments,
        **_pool_options(writer),
    )
    event.listen(engine.sync_engine, "do_connect", _connect_to_postgres)
    if writer:
        # This lock keeps to one writer at a time across processes, such as `minilab erase`.
        _begin_with(engine.sync_engine, f"SELECT pg_advisory_xact_lock({WRITER_LOCK})")
    return engine


def _pool_options(writer: bool) -> dict[str, Any]:
    # Parameters hold prompts and codes, which must stay out of error messages.
    return {"pool_size": 1 if writer else 2, "max_overflow": 0, "hide_parameters": True}


def _begin_with(engine: Engine, statement: str) -> None:
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(statement))


def store_error(error: Exception) -> StoreError:
    original = error.orig if isinstance(error, DBAPIError) else error
    # PostgreSQL's further lines can quote a row.
    cause = (str(original) or type(original).__name__).splitlines()[0]
    fix = next(
        (fix for sign, fix in _FIXES.items() if sign in cause), "`minilab doctor` checks it."
    )
    return StoreError(f"the database failed: {cause}. {fix}")


def _connect_to_postgres(dialect: Any, _: object, arguments: Any, options: Any) -> Any:
    try:
        return dialect.connect(*arguments, **options)
    except OSError:
        raise
    except Exception as error:  # asyncpg's own errors, such as a wrong password
        raise ConnectionError(str(error)) from None


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
