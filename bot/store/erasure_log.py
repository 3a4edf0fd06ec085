"""Erasures and replaced codes, noted outside the database so that they outlast a restore."""

import hmac
import json
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock

from bot.runtime.files import write_private

FORMAT = 1


class Entry(NamedTuple):
    number: int
    noted_at: int
    kind: Literal["erased", "replaced"]
    value: str  # a keyed digest of the learner's id, or the code's random handle


@dataclass
class ErasureLog:
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    dropped: int = 0  # the entries up to this number have expired
    entries: list[Entry] = field(default_factory=list)

    @property
    def name(self) -> str:
        """It tells this log from another without giving its salt away."""
        return self.digest("name")[:16]

    @property
    def last_number(self) -> int:
        return max([self.dropped, *(entry.number for entry in self.entries)])

    def digest(self, subject: object) -> str:
        return hmac.digest(self.salt.encode(), str(subject).encode(), "sha256").hex()[:32]

    def drop_before(self, time: float) -> None:
        while self.entries and self.entries[0].noted_at < time:
            self.dropped = self.entries.pop(0).number


@contextmanager
def edited_log(file: Path) -> Iterator[ErasureLog]:
    """The log, saved afterwards if it is new or has changed. `minilab erase` shares it."""
    with FileLock(file.with_suffix(".lock")):
        stored = file.read_bytes() if file.exists() else None
        log = ErasureLog() if stored is None else _parsed(file, stored)
        yield log
        written = json.dumps({"format": FORMAT} | asdict(log)).encode()
        if written != stored:
            write_private(file, written)


def _parsed(file: Path, stored: bytes) -> ErasureLog:
    try:
        fields = json.loads(stored)
        return ErasureLog(
            fields["salt"], fields["dropped"], [Entry(*it) for it in fields["entries"]]
        )
    except (ValueError, TypeError, KeyError):
        # The same as a lost one: a restore then warns that the log does not reach back.
        logging.getLogger(__name__).warning("%s was damaged, and starts afresh.", file)
        return ErasureLog()
