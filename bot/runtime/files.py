"""Writing a file so that a crash leaves either the old one or the new one."""

import os
from pathlib import Path


def write_private(path: Path, data: bytes) -> None:
    write_whole(path, data, mode=0o600)


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    unfinished = path.with_suffix(".part")
    with os.fdopen(os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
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
