"""The setups behind lab cards, which their buttons refer to by id."""

from sqlalchemy import Connection, select

from bot.lab import Setup
from bot.store.tables import DAY, runs
from engine import Settings

KEPT_DAYS = 90
_KEPT_SECONDS = KEPT_DAYS * DAY


def save_run(connection: Connection, run_id: int, learner_id: int, setup: Setup, now: int) -> None:
    stored = vars(setup) | {"settings": vars(setup.settings)}
    row = {"id": run_id, "learner_id": learner_id, "setup": stored, "created_at": now}
    connection.execute(runs.insert(), row)


def find_run(connection: Connection, run_id: int, now: int) -> Setup | None:
    fresh = runs.c.created_at > now - _KEPT_SECONDS
    stored = connection.scalar(select(runs.c.setup).where(runs.c.id == run_id, fresh))
    if stored is None:
        return None
    tuples = {name: tuple(value) for name, value in stored.items() if isinstance(value, list)}
    return Setup(**stored | tuples | {"settings": Settings(**stored["settings"])})


def delete_expired(connection: Connection, now: int) -> None:
    connection.execute(runs.delete().where(runs.c.created_at <= now - _KEPT_SECONDS))
