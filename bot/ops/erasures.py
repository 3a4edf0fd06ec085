"""Erasing someone for good: from the database, from the disk, and from any later restore."""

import asyncio
import time

from bot.config import Config
from bot.ops import backups
from bot.runtime.threads import until_cancelled
from bot.store import erasing, state
from bot.store.database import Database
from bot.store.erasure_log import Entry, ErasureLog, edited_log
from bot.store.sqlite_files import compact
from bot.store.tables import DAY

_NOTICEABLE_SECONDS = 0.1
# Writes wait during a compaction, so a large database spends a twentieth of its time on it at most.
_REST_PER_SECOND = 20


class Erasures:
    def __init__(self, config: Config, database: Database) -> None:
        self._config, self._db = config, database
        self._compacting = asyncio.Lock()
        self._rested_at = 0.0

    async def erase(self, learner_id: int, now: int) -> erasing.Erased:
        """Follow it with `clear_residue`."""
        erased = await self._db.write(erasing.erase, self._log().name, learner_id)
        with edited_log(self._config.erasure_log_file) as log:
            # Only someone's latest erasure counts, which also bounds the log.
            digest = log.digest(learner_id)
            log.entries = [entry for entry in log.entries if entry.value != digest]
            log.entries.append(Entry(erased.number, now, "erased", digest))
        return erased

    async def replace_code(self, learner_id: int, handle: str, now: int) -> None:
        if number := await self._db.write(
            erasing.replace_code, self._log().name, learner_id, handle
        ):
            with edited_log(self._config.erasure_log_file) as log:
                log.entries.append(Entry(number, now, "replaced", handle))

    async def catch_up(self) -> erasing.CaughtUp:
        """Redo what the database has missed, as one put back from a backup has."""
        return await self._db.write(erasing.catch_up, self._log())

    def _log(self) -> ErasureLog:
        with edited_log(self._config.erasure_log_file) as log:
            return log

    def drop_expired(self, now: int) -> None:
        """An entry is kept for a week, and while a backup made before it is."""
        kept_from = min([now - backups.KEPT_DAYS * DAY, *backups.dates(self._config)])
        with edited_log(self._config.erasure_log_file) as log:
            log.drop_before(kept_from)

    async def clear_residue(self) -> bool:
        """Take deleted rows out of SQLite's files. False if a reader, such as a backup, held on."""
        async with self._compacting:
            if self._config.database_url or not await self._db.read(state.get, "residue"):
                return True
            await asyncio.sleep(max(0, self._rested_at - time.monotonic()))
            async with self._db.paused():
                started = time.monotonic()
                cleared = await until_cancelled(compact, self._config.database_file)
            if (spent := time.monotonic() - started) > _NOTICEABLE_SECONDS:
                self._rested_at = time.monotonic() + spent * _REST_PER_SECOND
            return cleared
