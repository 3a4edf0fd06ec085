"""A backup is one zip file: the database, the key, the operator's lessons, texts and settings."""

import logging
import os
import shutil
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Config
from bot.errors import OperatorError
from bot.ops.key import stored_key
from bot.ops.scratch import scratch_folder
from bot.runtime.threads import Cancelled, never
from bot.store.sqlite_files import copy_database
from bot.store.tables import DAY
from corpus.storage import SUFFIX
from quizzes.loading import lesson_files

log = logging.getLogger(__name__)

KEPT_DAYS = 7
_DAILY = "*-daily.zip"
_CHUNK = 2**20
DATABASE, KEY, SETTINGS = "minilab.sqlite3", "secret.key", "settings.env"


def write_backup(config: Config, target: Path, cancelled: Cancelled = never) -> None:
    """Write a backup, even while the bot runs. The file appears whole or not at all."""
    if config.database_url:
        raise OperatorError("with PostgreSQL, use pg_dump, and keep MINILAB_SECRET beside it.")
    if not (config.database_file.exists() and config.database_file.stat().st_size):
        raise OperatorError(f"there is no database in {config.data_dir}. Check MINILAB_DATA_DIR.")
    if not target.parent.is_dir():
        raise OperatorError(f"{target.parent} is not a folder. Create or mount it.")
    with scratch_folder(config, target.parent) as scratch:
        copy, unfinished = scratch / DATABASE, scratch / "backup.zip"
        copy_database(config.database_file, copy, cancelled)
        files = dict[str, Path]()
        try:
            files |= {f"lessons/{it.name}": it for it in lesson_files(config.lessons_dir)}
        except OSError as error:  # the database is still worth saving
            log.warning("The backup has none of the lesson files: %s", error)
        files |= {f"corpora/{it.name}": it for it in config.corpora_dir.glob(f"*{SUFFIX}")}
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            _add(archive, DATABASE, copy, cancelled)
            for name, path in files.items():
                with suppress(FileNotFoundError):  # a teacher has just deleted that answer
                    _add(archive, name, path, cancelled)
            archive.writestr(KEY, stored_key(config) or b"")
            archive.writestr(
                SETTINGS, "".join(f"{name}={it}\n" for name, it in config.portable.items())
            )
        unfinished.chmod(0o600)
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)


def dated_path(config: Config, now: float, name: str) -> Path:
    return config.backups_dir / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}-{name}"


def automatic_backup(config: Config, now: float, reason: str, cancelled: Cancelled = never) -> Path:
    config.backups_dir.mkdir(mode=0o700, exist_ok=True)
    target = dated_path(config, now, f"{reason}.zip")
    write_backup(config, target, cancelled)
    os.utime(target, (now, now))
    return target


def keep_daily_backups(config: Config, now: float, cancelled: Cancelled = never) -> None:
    """Make today's backup if it is due, and delete the old ones.

    A backup is deleted only once seven daily ones have followed it, so that a wrong clock
    cannot delete them all.
    """
    if config.database_url:
        return
    due = not _has_daily_within(config, now, DAY)
    for path in config.backups_dir.glob("*"):
        if path.stat().st_mtime > now:  # a date in the future would keep it from expiring
            os.utime(path, (now, now))
    if due:
        automatic_backup(config, now, "daily", cancelled)
    dailies = sorted(dates(config, _DAILY))
    if len(dailies) >= KEPT_DAYS:
        kept_from = min(dailies[-KEPT_DAYS], now - KEPT_DAYS * DAY)
        for path in config.backups_dir.glob("*"):
            if path.stat().st_mtime < kept_from:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def is_overdue(config: Config, now: float) -> bool:
    return bool(dates(config, _DAILY)) and not _has_daily_within(config, now, 2 * DAY)


def dates(config: Config, pattern: str = "*") -> list[float]:
    """When each of the matching backups was made."""
    return [path.stat().st_mtime for path in config.backups_dir.glob(pattern)]


def _has_daily_within(config: Config, now: float, seconds: int) -> bool:
    return any(abs(now - made) < seconds for made in dates(config, _DAILY))


def _add(archive: zipfile.ZipFile, name: str, path: Path, cancelled: Cancelled) -> None:
    with path.open("rb") as file, archive.open(name, "w", force_zip64=True) as member:
        while chunk := file.read(_CHUNK):
            if cancelled():
                raise InterruptedError
            member.write(chunk)
