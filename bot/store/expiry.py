"""Deleting what has been kept long enough."""

from sqlalchemy import Connection

from bot.store import asking, rounds, runs, state

_LARGEST_STEP = 3600


def delete_expired(connection: Connection, now: int) -> int:
    """Returns the time that it went by, which gains an hour a pass at most.

    A clock that jumps a year ahead for a while must not expire everything.
    """
    last = int(state.get(connection, "tidied_at") or now)
    trusted = min(now, last + _LARGEST_STEP)
    state.put(connection, "tidied_at", str(max(last, trusted)))
    runs.delete_expired(connection, trusted)
    rounds.delete_expired(connection, trusted)
    asking.delete_expired(connection, trusted)
    return trusted
