"""Copying and compacting SQLite's file, outside any transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import StoreError
from bot.runtime.threads import Cancelled, never

_STEPS_BETWEEN_CHECKS = 10_000


def copy_database(source: Path, target: Path, cancelled: Cancelled = never) -> None:
    """Copy a consistent snapshot. It is read row by row, so a damaged file makes this fail."""
    with _connected(source, "copied", cancelled) as connection:
        connection.execute("VACUUM INTO ?", (str(target),))


def compact(file: Path, cancelled: Cancelled) -> None:
    """Rewrite the file and empty its write-ahead log, so that no erased row stays readable.

    `secure_delete` is not enough: a row that moved between pages leaves a copy behind. If a
    reader keeps the log in use, the database stays marked as holding residue.
    """
    with _connected(file, "compacted", cancelled) as connection:
        connection.execute("VACUUM")
        connection.execute("PRAGMA busy_timeout=500")
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not busy:
            connection.execute("DELETE FROM facts WHERE name = 'residue'")


@contextmanager
def _connected(file: Path, purpose: str, cancelled: Cancelled) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(file, isolation_level=None)) as connection:
            connection.set_progress_handler(cancelled, _STEPS_BETWEEN_CHECKS)
            yield connection
    except sqlite3.Error as error:
        raise StoreError(f"{file.name} could not be {purpose}: {error}.") from None
