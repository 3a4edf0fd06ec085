"""The list of erasures and replaced codes, kept in a file so that it outlasts a restore.

A request is written to this log first, and applied to the database afterwards. The database
notes the last entry that it applied, so it can catch up after a crash or a restore.
"""

import hmac
import json
import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock
from sqlalchemy import Connection

from bot.errors import StoreError
from bot.runtime.files import write_private
from bot.store import learners, progress, state
from quizzes.restore_codes import Code

FORMAT = 1
Kind = Literal["erased", "replaced"]


class Entry(NamedTuple):
    number: int
    noted_at: int
    kind: Kind
    value: str  # a keyed digest of the learner's id, or the code's random handle


@dataclass
class ErasureLog:
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    dropped: int = 0  # the entries up to this number have expired
    entries: list[Entry] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The database knows the log by this name, which does not give the salt away."""
        return self.digest("name")[:16]

    @property
    def last_number(self) -> int:
        return max([self.dropped, *(entry.number for entry in self.entries)])

    def digest(self, subject: object) -> str:
        return hmac.digest(self.salt.encode(), str(subject).encode(), "sha256").hex()[:32]

    def add(self, kind: Kind, subject: int | str, now: int, applied: int) -> None:
        """Append an entry. `applied` is the last entry number that the database applied.

        That number is ahead of the log's own if the log file was restored from an old copy.
        """
        value = self.digest(subject) if kind == "erased" else str(subject)
        number = max(self.last_number, applied) + 1
        # Only someone's latest erasure matters, so repeated requests cannot fill the disk.
        self.entries = [entry for entry in self.entries if entry.value != value]
        self.entries.append(Entry(number, now, kind, value))

    def drop_before(self, time: float) -> None:
        while self.entries and self.entries[0].noted_at < time:
            self.dropped = self.entries.pop(0).number


class CaughtUp(NamedTuple):
    applied: int  # how many entries the database had missed
    complete: bool  # False if it may also have missed entries that the log no longer has


@contextmanager
def edited_log(file: Path) -> Iterator[ErasureLog]:
    """Lock and read the log, then save it if it is new or has changed."""
    try:
        with FileLock(file.with_suffix(".lock")):
            stored = file.read_bytes() if file.exists() else None
            log = ErasureLog() if stored is None else _parsed(file, stored)
            yield log
            written = json.dumps({"format": FORMAT} | asdict(log)).encode()
            if written != stored:
                write_private(file, written)
    except OSError as error:
        raise StoreError(
            f"{file} cannot be written: {error.strerror}. "
            "Check that its disk has room, and that the bot's user may write there."
        ) from None


def read_log(file: Path) -> ErasureLog:
    with edited_log(file) as log:
        return log


def positions(connection: Connection) -> dict[str, int]:
    """For each log that this database has followed, the number of the last entry applied."""
    return dict(json.loads(state.get(connection, "erasures_applied") or "{}"))


def catch_up(connection: Connection, log: ErasureLog, known_ids: Sequence[int] = ()) -> CaughtUp:
    """Apply the entries that this database has missed.

    An entry holds only a digest of a learner's id. Unless that id is in `known_ids`, every
    learner's id is hashed to find the match.
    """
    followed = positions(connection)
    applied = followed.get(log.name, 0)
    missed = [entry for entry in log.entries if entry.number > applied]
    for entry in missed:
        if entry.kind == "replaced":
            progress.revoke_handle(connection, entry.value)
    erased = {entry.value for entry in missed if entry.kind == "erased"}
    all_known = erased.issubset(map(log.digest, known_ids))
    for learner_id in known_ids if all_known else learners.everyone(connection):
        if log.digest(learner_id) in erased and learners.erase(connection, learner_id):
            state.put(connection, "residue", "yes")
    reached = {log.name: max(applied, log.last_number)}
    state.put(connection, "erasures_applied", json.dumps(followed | reached))
    return CaughtUp(len(missed), log.name in followed and applied >= log.dropped)


def apply_erasure(connection: Connection, log: ErasureLog, learner_id: int) -> Code | None:
    """Catch up with a log that erases this learner. Returns their last restore code, if any."""
    if progress.progress_of(connection, learner_id).earned:
        progress.ensure_handle(connection, learner_id)
    code = progress.find_code(connection, learner_id)
    catch_up(connection, log, [learner_id])
    return code


def _parsed(file: Path, stored: bytes) -> ErasureLog:
    try:
        fields = json.loads(stored)
        return ErasureLog(
            fields["salt"], fields["dropped"], [Entry(*it) for it in fields["entries"]]
        )
    except (ValueError, TypeError, KeyError):
        # A damaged log counts as lost: a restore then warns that it does not reach back.
        logging.getLogger(__name__).warning("%s was damaged, and starts afresh.", file)
        return ErasureLog()
