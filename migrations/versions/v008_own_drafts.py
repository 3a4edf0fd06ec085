"""A run's hand-written texts become a list, and those that are someone else's are removed.

Release 0.2.0 copied a shared run's private text into the runs of whoever pressed its buttons.
"""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "008"
down_revision = "007"

runs = sa.table("runs", sa.column("id"), sa.column("learner_id"), sa.column("setup", sa.JSON))


def upgrade() -> None:
    connection = op.get_bind()
    carriers, decoded = [], defaultdict(set)
    for run_id, learner_id, setup in connection.execute(sa.select(runs)):
        if setup.get("hand_written"):
            carriers.append((run_id, learner_id, setup))
        if setup.get("origin") and setup.get("picked"):  # the decoder stored a run at each pick
            decoded[learner_id].add(_up_to_last_pick(setup))
    for run_id, learner_id, setup in carriers:
        text = setup["hand_written"] | {"hand_written": []}
        is_own = _up_to_last_pick(text) in decoded[learner_id]
        changed = setup | {"hand_written": [text] if is_own else []}
        connection.execute(runs.update().where(runs.c.id == run_id).values(setup=changed))


def _up_to_last_pick(text: dict[str, Any]) -> tuple[Any, ...]:
    return text["prompt"], *text["tokens"][: max(text["picked"]) + 1]
