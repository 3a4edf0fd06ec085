"""Checking a database without changing it, which is safe while the bot runs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import Connection

from bot.config import Config
from bot.errors import StoreError
from bot.store.course import NOTHING_IN_SERVICE, InService, in_service
from bot.store.database import Database, connect
from bot.store.schema import REVISIONS, revision_of

_FIXED_SLOTS_REVISION = "004"


def check_integrity(connection: Connection) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise StoreError(
            "the database is damaged. Put back a backup with `minilab restore-backup`."
        )


@asynccontextmanager
async def existing_database(
    config: Config, since: str = REVISIONS[-1]
) -> AsyncIterator[Database | None]:
    """None if there is no database, or if its schema is older than the revision `since`."""
    if not config.database_url and not config.database_file.exists():
        yield None
        return
    async with connect(config) as database:
        yield database if (await database.read(revision_of) or "") >= since else None


async def in_service_if_any(config: Config) -> InService:
    async with existing_database(config, since=_FIXED_SLOTS_REVISION) as database:
        return await database.read(in_service) if database else NOTHING_IN_SERVICE


def is_lost(config: Config) -> bool:
    """Whether this data folder had an SQLite database, which is now missing or empty."""
    file = config.database_file
    was_in_use = config.in_use_file.exists() and not config.database_url
    return was_in_use and not (file.exists() and file.stat().st_size)


def reason_not_to_start(config: Config) -> str | None:
    """Refuse to start on a lost database: in a week, empty backups would replace the good ones."""
    if is_lost(config) and (config.database_file.exists() or any(config.backups_dir.glob("*.zip"))):
        return (
            f"{config.database_file} is empty or gone. Put back a backup with "
            "`minilab restore-backup`, or start once with `minilab run --start-empty`."
        )
    return None
