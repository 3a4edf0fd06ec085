"""The folder in which a backup or a restore does its work.

It holds a copy of the whole database. If its process is killed, it must be found and deleted,
or erased people would stay readable in it.
"""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.config import Config
from bot.errors import OperatorError

_PREFIX = ".unfinished-"
_SECONDS_FOR_THE_LOCK = 5


@contextmanager
def scratch_folder(config: Config, parent: Path) -> Iterator[Path]:
    """A private folder in `parent`, deleted afterwards. A lock allows only one at a time."""
    try:
        lock = _lock(config).acquire(timeout=_SECONDS_FOR_THE_LOCK)
    except Timeout:
        raise OperatorError("a backup is being made. Try again once it has ended.") from None
    with lock:
        _delete_all(config)
        folder = parent.absolute() / f"{_PREFIX}{secrets.token_hex(4)}"
        with suppress(OSError):  # a full data disk must not prevent a backup to another disk
            _path_file(config).write_bytes(os.fsencode(folder))
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def delete_abandoned_scratch(config: Config) -> None:
    """Delete the folders that killed processes left, unless a backup or a restore is running."""
    with suppress(Timeout), _lock(config).acquire(timeout=0):
        _delete_all(config)


def _delete_all(config: Config) -> None:
    folders = [*config.data_dir.glob(f"{_PREFIX}*"), *config.backups_dir.glob(f"{_PREFIX}*")]
    with suppress(FileNotFoundError):
        folders.append(Path(os.fsdecode(_path_file(config).read_bytes())))
    for folder in folders:
        if folder.name.startswith(_PREFIX):  # the path may have been only partly written
            shutil.rmtree(folder, ignore_errors=True)


def _lock(config: Config) -> FileLock:
    return FileLock(config.data_dir / "scratch.lock")


def _path_file(config: Config) -> Path:
    """The file that records the latest scratch folder's path, which may be on another disk."""
    return config.data_dir / "scratch.path"
