"""Erasing someone for good: from the database, from the disk, and from any later restore."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.config import Config
from bot.errors import OperatorError, StoreError
from bot.ops import backups
from bot.ops.scratch import delete_abandoned_scratch
from bot.runtime.background import Background
from bot.runtime.threads import until_cancelled
from bot.store import erasure_log, progress, state
from bot.store.database import Database
from bot.store.erasure_log import ErasureLog, Kind, edited_log, read_log
from bot.store.sqlite_files import compact
from bot.store.tables import DAY
from quizzes.restore_codes import Code

_SECONDS_BETWEEN_LOOKS = 0.5
_NOTICEABLE_SECONDS = 0.1
# Writes wait during a compaction, so each second of it is followed by this many without one.
_REST_PER_SECOND = 20


class Postponed(OperatorError):
    """The request is in the erasure log, and the database will apply it as soon as it can."""


class Eraser:
    def __init__(self, config: Config, database: Database) -> None:
        self._config, self._db, self._file = config, database, config.erasure_log_file
        self._applying, self._compacting = asyncio.Lock(), asyncio.Lock()
        self._rested_at = 0.0

    async def erase(self, learner_id: int, now: int) -> Code | None:
        """Returns the learner's last restore code, if any. Call `clear_residue` afterwards."""
        async with self._applying:
            log = await self.log_request("erased", learner_id, now)
            with _postponed_on_failure():
                return await self._db.write(erasure_log.apply_erasure, log, learner_id)

    async def replace_code(self, learner_id: int, handle: str, now: int) -> None:
        """Does nothing if `handle` is not this learner's, as on a second tap."""
        async with self._applying:
            if await self._db.read(progress.find_handle, learner_id) == handle:
                log = await self.log_request("replaced", handle, now)
                with _postponed_on_failure():
                    await self._db.write(erasure_log.catch_up, log)

    async def log_request(self, kind: Kind, subject: int | str, now: int) -> ErasureLog:
        """Log a learner's id to erase, or a code's handle to revoke. The database is only read."""
        applied = await self._db.read(erasure_log.positions)

        def add_entry() -> ErasureLog:
            with edited_log(self._file) as log:
                log.add(kind, subject, now, applied.get(log.name, 0))
            return log

        return await asyncio.to_thread(add_entry)

    async def catch_up(self) -> erasure_log.CaughtUp:
        """Apply the log's entries that the database has missed."""
        async with self._applying:
            log = await asyncio.to_thread(read_log, self._file)
            return await self._db.write(erasure_log.catch_up, log)

    async def follow_log(self, background: Background) -> None:
        """Until cancelled, apply what `minilab erase` adds to the log, and what was postponed."""
        applied_version, failing = None, False
        while True:
            try:
                status = self._file.stat() if self._file.exists() else None
                version = status and (status.st_ino, status.st_mtime_ns, status.st_size)
                if version != applied_version:
                    if (await self.catch_up()).applied:
                        background.start(self.clear_residue())
                    applied_version, failing = version, False
            except (StoreError, OSError) as error:
                if not failing:
                    logging.getLogger(__name__).error("Erasures are held up: %s", error)
                failing = True
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def drop_expired(self, now: int) -> None:
        """Drop the log's entries that are over a week old and older than every backup."""
        kept_from = min([now - backups.KEPT_DAYS * DAY, *backups.dates(self._config)])
        with edited_log(self._file) as log:
            log.drop_before(kept_from)

    async def clear_residue(self) -> None:
        """Compact SQLite's files to wipe erased rows. If that is blocked, the next call retries."""
        async with self._compacting:
            await asyncio.to_thread(delete_abandoned_scratch, self._config)
            if self._config.database_url or not await self._db.read(state.get, "residue"):
                return
            await asyncio.sleep(max(0, self._rested_at - time.monotonic()))
            async with self._db.paused():
                started = time.monotonic()
                await until_cancelled(compact, self._config.database_file)
            if (spent := time.monotonic() - started) > _NOTICEABLE_SECONDS:
                self._rested_at = time.monotonic() + spent * _REST_PER_SECOND


@contextmanager
def _postponed_on_failure() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise Postponed(str(error)) from None
