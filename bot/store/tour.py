"""Where a learner is in the guided tour. Taking a step again updates its date."""

from sqlalchemy import Connection, select

from bot.store import progress
from bot.store.tables import completions


def take_step(connection: Connection, learner_id: int, step_id: str, now: int) -> None:
    progress.earn(connection, learner_id, progress.Item("step", step_id), now)
    step = completions.update().filter_by(learner_id=learner_id, kind="step", item=step_id)
    connection.execute(step.values(completed_at=now))


def steps_taken(connection: Connection, learner_id: int) -> dict[str, int]:
    """When each step was last taken or restored."""
    rows = connection.execute(select(completions).filter_by(learner_id=learner_id, kind="step"))
    return {row.item: row.completed_at for row in rows}
