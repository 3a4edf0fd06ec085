"""The setups behind lab cards, which their buttons refer to by id."""

from dataclasses import asdict

from sqlalchemy import Connection, select

from bot.lab import Setup
from bot.store.tables import random_id, runs
from engine import Settings

KEPT_DAYS = 90
_KEPT_SECONDS = KEPT_DAYS * 86_400


def save_run(connection: Connection, learner_id: int, setup: Setup, now: int) -> int:
    run_id = random_id()
    row = {"id": run_id, "learner_id": learner_id, "setup": asdict(setup), "created_at": now}
    connection.execute(runs.insert(), row)
    return run_id


def find_run(connection: Connection, run_id: int, now: int) -> Setup | None:
    fresh = runs.c.created_at > now - _KEPT_SECONDS
    stored = connection.scalar(select(runs.c.setup).where(runs.c.id == run_id, fresh))
    if stored is None:
        return None
    return Setup(**stored | {"settings": Settings(**stored["settings"])})


def delete_expired(connection: Connection, now: int) -> None:
    connection.execute(runs.delete().where(runs.c.created_at <= now - _KEPT_SECONDS))
