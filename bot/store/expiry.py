"""Deleting what has been kept long enough."""

from sqlalchemy import Connection

from bot.store import rounds, runs
from bot.store import state as facts

_LARGEST_STEP = 3600


def delete_expired(connection: Connection, now: int) -> int:
    """Returns the time that it went by, which gains an hour a pass at most.

    A clock that jumps a year ahead for a while must not expire everything.
    """
    last = facts.recall(connection, "tidied_at")
    trusted = now if last is None else min(now, int(last) + _LARGEST_STEP)
    facts.remember(connection, "tidied_at", str(trusted))
    runs.delete_expired(connection, trusted)
    rounds.delete_expired(connection, trusted)
    return trusted
