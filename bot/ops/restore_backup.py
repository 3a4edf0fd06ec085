"""Restoring a backup. Every check that could refuse it runs before anything is replaced."""

import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.config import Config
from bot.errors import OperatorError, StoreError
from bot.ops import backups
from bot.ops.scratch import scratch_folder
from bot.runtime.files import write_private
from bot.store import erasure_log, slots
from bot.store.course import NOTHING_IN_SERVICE, course_at_start, in_service, put_in_service
from bot.store.database import Database, connect
from bot.store.inspection import in_service_if_any
from bot.store.schema import migrate, revision_of
from bot.store.sqlite_files import copy_database


class Restored(NamedTuple):
    settings: str  # the settings in force when the backup was made
    left_out: list[str]  # the backup's lessons and corpora that this host does not have
    erasures: erasure_log.CaughtUp


async def restore_backup(config: Config, source: Path, now: float) -> Restored:
    """The caller holds the data folder's lock, so the bot is stopped."""
    with scratch_folder(config, config.data_dir) as scratch:
        unpacked = Config(data_dir=scratch / "unpacked")
        key, settings = _unpack(source, unpacked.data_dir)
        if config.secret and config.secret.encode() != key:
            raise OperatorError("MINILAB_SECRET is not this backup's key. Unset it, and try again.")
        moves, left_out = _sort_own_files(config, unpacked)
        takes_lessons = any(it.parent == unpacked.lessons_dir for it in moves)
        log = erasure_log.read_log(config.erasure_log_file)
        try:
            async with connect(unpacked) as database:
                await database.read(revision_of)  # refuses a newer release's database
                await database.write(migrate)
                erasures = await database.write(erasure_log.catch_up, log)
                await _carry_course_over(config, database, unpacked if takes_lessons else None)
            # Copying checks every page, and leaves the rows that were just erased behind.
            copy_database(unpacked.database_file, ready := scratch / "ready")
        except StoreError as error:
            raise OperatorError(f"Nothing was changed. In {source}, {error}") from None

        for new, place in moves.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(new, place)
        _set_aside(config, backups.dated_path(config, now, "replaced"))
        if key:
            write_private(config.key_file, key + b"\n")
        ready.replace(config.database_file)
        config.in_use_file.touch()
    return Restored(settings, left_out, erasures)


def _unpack(source: Path, folder: Path) -> tuple[bytes, str]:
    """Returns the backup's key and settings."""
    with source.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            archive.getinfo(backups.DATABASE)
            key, settings = archive.read(backups.KEY), archive.read(backups.SETTINGS).decode()
            whole = archive.testzip() is None
        except Exception:  # zipfile raises a dozen kinds of error, depending on the damage
            whole = False
        if not whole:
            raise OperatorError(f"{source} is not a whole MiniLab backup. Nothing was changed.")
        archive.extractall(folder)
    return key, settings


def _sort_own_files(config: Config, unpacked: Config) -> tuple[dict[Path, Path], list[str]]:
    """Where each of the backup's lessons and corpora goes, and the names of those left out.

    They are restored only into an empty folder on a new host. Anywhere else, a missing file may
    have been withdrawn or renamed on purpose.
    """
    new_host = not (config.in_use_file.exists() or config.database_file.exists())
    moves, left_out = dict[Path, Path](), list[str]()
    for saved, folder in (
        (unpacked.lessons_dir, config.lessons_dir),
        (unpacked.corpora_dir, config.corpora_dir),
    ):
        missing = [it for it in sorted(saved.glob("*")) if not (folder / it.name).exists()]
        if new_host and not any(folder.glob("[!.]*")):
            moves |= {it: folder / it.name for it in missing}
        else:
            left_out += [f"{saved.name}/{it.name}" for it in missing]
    return moves, left_out


async def _carry_course_over(config: Config, restored: Database, taken_from: Config | None) -> None:
    """Give the restored database today's course, unless the lessons come from the backup too."""
    today = NOTHING_IN_SERVICE
    with suppress(OperatorError):  # the database being replaced may well be damaged
        today = await in_service_if_any(config)
    await restored.write(slots.keep_slots, {it: today.slots.slots[it] for it in today.slots.fixed})
    before = await restored.read(in_service)
    if taken_from is None:
        # These texts are served whenever a lesson file is broken, so they must be today's too.
        before = before._replace(texts=today.texts)
    loaded = course_at_start((taken_from or config).lessons_dir, before).loaded
    await restored.write(put_in_service, loaded)
    # Any of these lessons may have gone into a restore code since the backup.
    offered = [*loaded.course.shipped, *loaded.course]
    await restored.write(slots.fix_slots, [lesson.record_id for lesson in offered])


def _set_aside(config: Config, folder: Path) -> None:
    """Keep the present database and its key in `folder`, without reading what may be damaged."""
    journals = list(config.data_dir.glob(f"{backups.DATABASE}-*"))
    for old in filter(Path.exists, [config.database_file, config.key_file, *journals]):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            # A link, so that a kill never leaves the bot without its files.
            os.link(old, folder / old.name)
        except OSError:  # not every file system has hard links
            shutil.move(old, folder / old.name)
    for journal in journals:
        journal.unlink(missing_ok=True)
