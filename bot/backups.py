"""A backup is one zip file: the database, the key, the operator's lessons, texts and settings."""

import math
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Config
from bot.errors import OperatorError, StoreError
from bot.key import stored_key, write_private
from bot.store.tables import DAY
from corpus.storage import SUFFIX
from quizzes.loading import lesson_files

KEPT_DAYS = 7
_DATABASE, _KEY, _SETTINGS = "minilab.sqlite3", "secret.key", "settings.env"


def write_backup(config: Config, target: Path) -> None:
    """Safe while the bot runs. The file appears whole or not at all."""
    if config.database_url:
        raise OperatorError("with PostgreSQL, use pg_dump, and keep MINILAB_SECRET beside it.")
    if not (config.database_file.exists() and config.database_file.stat().st_size):
        raise OperatorError(f"there is no database in {config.data_dir}. Check MINILAB_DATA_DIR.")
    if not target.parent.is_dir():
        raise OperatorError(f"{target.parent} is not a folder. Create or mount it.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as scratch:
        copy, unfinished = Path(scratch, _DATABASE), Path(scratch, "backup.zip")
        _copy_database(config.database_file, copy)
        with zipfile.ZipFile(
            unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.write(copy, _DATABASE)
            archive.writestr(_KEY, stored_key(config) or b"")
            archive.writestr(
                _SETTINGS, "".join(f"{name}={it}\n" for name, it in config.portable.items())
            )
            for path in lesson_files(config.lessons_dir):
                archive.write(path, f"lessons/{path.name}")
            for path in config.corpora_dir.glob(f"*{SUFFIX}"):
                archive.write(path, f"corpora/{path.name}", zipfile.ZIP_STORED)
        unfinished.chmod(0o600)
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)


def automatic_backup(config: Config, now: float, reason: str) -> Path:
    config.backups_dir.mkdir(mode=0o700, exist_ok=True)
    target = config.backups_dir / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}-{reason}.zip"
    write_backup(config, target)
    os.utime(target, (now, now))
    return target


def keep_daily_backups(config: Config, now: float) -> None:
    if config.database_url:
        return
    try:
        if now - _newest_daily(config) >= DAY:
            automatic_backup(config, now, "daily")
    finally:
        # If today's failed, the last good one stays however old, and the rest free their space.
        spared = _newest_daily(config)
        for path in config.backups_dir.glob("*"):
            if (made := path.stat().st_mtime) != spared and now - made > KEPT_DAYS * DAY:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def is_overdue(config: Config, now: float) -> bool:
    return 2 * DAY < now - _newest_daily(config) < math.inf


def _newest_daily(config: Config) -> float:
    return max(
        (it.stat().st_mtime for it in config.backups_dir.glob("*-daily.zip")), default=-math.inf
    )


def restore_backup(config: Config, source: Path, now: float) -> str:
    """Put a backup in place, with the bot stopped. Returns the settings that it was made under."""
    with tempfile.TemporaryDirectory(dir=config.data_dir, prefix=".unfinished-") as scratch:
        try:
            with zipfile.ZipFile(source) as archive:
                archive.extractall(scratch)
                key, settings = archive.read(_KEY), archive.read(_SETTINGS).decode()
                archive.getinfo(_DATABASE)
        except (zipfile.BadZipFile, zlib.error, KeyError):
            raise OperatorError(
                f"{source} is not a whole MiniLab backup. Nothing was changed."
            ) from None
        if config.secret and config.secret.encode() != key:
            raise OperatorError("MINILAB_SECRET is not this backup's key. Unset it, and try again.")
        _copy_database(Path(scratch, _DATABASE), sound := Path(scratch, "sound"))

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


def _copy_database(source: Path, target: Path) -> None:
    """VACUUM INTO reads one consistent state, row by row, so it fails on a damaged file."""
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))
    except sqlite3.Error as error:
        with suppress(OSError):
            target.unlink()
        raise StoreError(f"{source.name} could not be copied: {error}.") from None
