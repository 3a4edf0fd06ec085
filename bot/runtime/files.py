"""Writing a file so that a crash leaves either the old one or the new one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_private(path: Path, data: bytes) -> None:
    write_whole(path, data, private=True)


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """A file that is replaced keeps its owner and, unless it is `private`, its permissions."""
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.unlink(missing_ok=True)  # one left by a crash may have other permissions
    flags, mode = os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666
    with os.fdopen(os.open(unfinished, flags, mode), "wb") as file:
        if path.exists():
            if not private:
                shutil.copymode(path, unfinished)
            # Only root may change a file's owner, and Windows has no `fchown`.
            with suppress(PermissionError, AttributeError):
                os.fchown(file.fileno(), path.stat().st_uid, path.stat().st_gid)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)
    if os.name == "posix":  # a rename outlasts a power cut only once its folder is synced
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
