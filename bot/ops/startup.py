"""Opening the database when the bot starts: lock it, check it, back it up and migrate it."""

import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress

from filelock import FileLock, Timeout

from bot.config import Config
from bot.errors import OperatorError, StoreError
from bot.ops.backups import automatic_backup
from bot.runtime.threads import until_cancelled
from bot.store.database import Database, connect
from bot.store.inspection import check_integrity, is_lost, reason_not_to_start
from bot.store.postgres_lock import sole_bot
from bot.store.schema import REVISIONS, migrate, revision_of

log = logging.getLogger(__name__)

# A larger file is not checked at start, as that would be slow. The daily backup checks any size.
_CHECKED_AT_START = 20_000_000


@asynccontextmanager
async def open_database(config: Config, *, start_empty: bool = False) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_user(config))
        if not (config.database_url or start_empty):
            if refusal := reason_not_to_start(config):
                raise StoreError(refusal)
            if is_lost(config):
                log.warning(
                    "%s is gone: starting with no progress. Restore codes still work.",
                    config.database_file,
                )
        size = config.database_file.stat().st_size if config.database_file.exists() else 0
        database = await stack.enter_async_context(connect(config))
        if config.database_url:
            await stack.enter_async_context(sole_bot(config.database_url, database.displaced))
        revision = await database.read(revision_of)
        if size < _CHECKED_AT_START:
            await database.read(check_integrity)
        if revision != REVISIONS[-1]:
            if revision and not config.database_url:
                await until_cancelled(automatic_backup, config, time.time(), "before-upgrade")
            await database.write(migrate)
        config.in_use_file.touch()
        yield database


@contextmanager
def sole_user(config: Config) -> Iterator[None]:
    with lock_if_free(config) as locked:
        if not locked:
            raise OperatorError(f"another MiniLab is using {config.data_dir}. Stop it first.")
        yield


@contextmanager
def lock_if_free(config: Config) -> Iterator[bool]:
    """Hold the data folder's lock, or yield False. The system frees it if the process dies.

    Only its holder may write to SQLite. Before version 3.51.3, one process that writes while
    another checkpoints can corrupt the file (the "WAL-reset bug").
    """
    config.make_data_dir()
    lock = FileLock(config.data_dir / "minilab.lock", timeout=0)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()
