"""The runs whose cards cut something that the learner wrote are kept for their authors.

Up to 0.2.0, a card showed 16 characters of a stop sequence, and a table 100 of its prompt.
The buttons of a public card would give anyone the rest.
"""

import sqlalchemy as sa
from alembic import op

revision = "012"
down_revision = "011"

runs = sa.table("runs", sa.column("id"), sa.column("setup", sa.JSON))


def upgrade() -> None:
    connection = op.get_bind()
    cut = [
        (run_id, setup)
        for run_id, setup in connection.execute(sa.select(runs))
        if any(len(stop) > 16 for stop in setup["settings"].get("stop", ()))
        or ("made_up" in setup and len(setup["prompt"]) > 100)
    ]
    for run_id, setup in cut:
        marked = setup | {"author_only": True}
        connection.execute(runs.update().where(runs.c.id == run_id).values(setup=marked))
