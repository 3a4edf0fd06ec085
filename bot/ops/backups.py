"""A backup is one zip file: the database, the key, the operator's lessons, texts and settings."""

import logging
import os
import shutil
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Config
from bot.errors import OperatorError
from bot.ops.key import stored_key
from bot.runtime.files import write_private
from bot.runtime.threads import Cancelled, never
from bot.store.sqlite_files import copy_database
from bot.store.tables import DAY
from corpus.storage import SUFFIX
from quizzes.loading import lesson_files

log = logging.getLogger(__name__)

KEPT_DAYS = 7
_DAILY = "*-daily.zip"
_CHUNK = 2**20
_DATABASE, _KEY, _SETTINGS = "minilab.sqlite3", "secret.key", "settings.env"


def write_backup(config: Config, target: Path, cancelled: Cancelled = never) -> None:
    """Safe while the bot runs. The file appears whole or not at all."""
    if config.database_url:
        raise OperatorError("with PostgreSQL, use pg_dump, and keep MINILAB_SECRET beside it.")
    if not (config.database_file.exists() and config.database_file.stat().st_size):
        raise OperatorError(f"there is no database in {config.data_dir}. Check MINILAB_DATA_DIR.")
    if not target.parent.is_dir():
        raise OperatorError(f"{target.parent} is not a folder. Create or mount it.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as scratch:
        copy, unfinished = Path(scratch, _DATABASE), Path(scratch, "backup.zip")
        copy_database(config.database_file, copy, cancelled)
        files = {_DATABASE: copy}
        try:
            files |= {f"lessons/{it.name}": it for it in lesson_files(config.lessons_dir)}
        except OSError as error:  # the database is still worth saving
            log.warning("The backup has none of the lesson files: %s", error)
        files |= {f"corpora/{it.name}": it for it in config.corpora_dir.glob(f"*{SUFFIX}")}
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, path in files.items():
                _add(archive, name, path, cancelled)
            archive.writestr(_KEY, stored_key(config) or b"")
            archive.writestr(
                _SETTINGS, "".join(f"{name}={it}\n" for name, it in config.portable.items())
            )
        unfinished.chmod(0o600)
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)


def automatic_backup(config: Config, now: float, reason: str, cancelled: Cancelled = never) -> Path:
    config.backups_dir.mkdir(mode=0o700, exist_ok=True)
    target = config.backups_dir / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}-{reason}.zip"
    write_backup(config, target, cancelled)
    os.utime(target, (now, now))
    return target


def keep_daily_backups(config: Config, now: float, cancelled: Cancelled = never) -> None:
    """A backup goes only once a week of daily ones has followed it, whatever the clock says."""
    if config.database_url:
        return
    due = not _has_daily_within(config, now, DAY)
    for path in config.backups_dir.glob("*"):
        if path.stat().st_mtime > now:  # else it would stay the newest until that date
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
    return [path.stat().st_mtime for path in config.backups_dir.glob(pattern)]


def _has_daily_within(config: Config, now: float, seconds: int) -> bool:
    return any(abs(now - made) < seconds for made in dates(config, _DAILY))


def restore_backup(config: Config, source: Path, now: float) -> str:
    """Put a backup in place, with the bot stopped. Returns the settings that it was made under."""
    with tempfile.TemporaryDirectory(dir=config.data_dir, prefix=".unfinished-") as scratch:
        key, settings = _unpack(source, Path(scratch))
        if config.secret and config.secret.encode() != key:
            raise OperatorError("MINILAB_SECRET is not this backup's key. Unset it, and try again.")
        copy_database(Path(scratch, _DATABASE), sound := Path(scratch, "sound"))

        aside = config.backups_dir / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}-replaced"
        moves = {Path(scratch, _DATABASE): config.database_file}
        for name, folder in (("lessons", config.lessons_dir), ("corpora", config.corpora_dir)):
            # The operator's own files are newer than the backup's, and stay as they are.
            files = Path(scratch, name).glob("*")
            moves |= {it: folder / it.name for it in files if not (folder / it.name).exists()}
        sound.replace(Path(scratch, _DATABASE))
        # Moved rather than copied, since what is being replaced may be damaged.
        for old in [*moves.values(), config.key_file, *config.data_dir.glob(f"{_DATABASE}-*")]:
            if old.exists():
                aside.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.move(old, aside / old.name)
        if key:
            write_private(config.key_file, key + b"\n")
        for new, place in moves.items():
            place.parent.mkdir(exist_ok=True)
            shutil.move(new, place)
    return settings


def _add(archive: zipfile.ZipFile, name: str, path: Path, cancelled: Cancelled) -> None:
    with path.open("rb") as file, archive.open(name, "w", force_zip64=True) as member:
        while chunk := file.read(_CHUNK):
            if cancelled():
                raise InterruptedError
            member.write(chunk)


def _unpack(source: Path, folder: Path) -> tuple[bytes, str]:
    """The backup's key and settings."""
    with source.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            archive.getinfo(_DATABASE)
            key, settings = archive.read(_KEY), archive.read(_SETTINGS).decode()
            whole = archive.testzip() is None
        except Exception:  # zipfile raises a dozen kinds, by where the damage is
            whole = False
        if not whole:
            raise OperatorError(f"{source} is not a whole MiniLab backup. Nothing was changed.")
        archive.extractall(folder)
    return key, settings
