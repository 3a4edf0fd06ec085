"""Two things that used to be inferred, and so could be lost."""

import sqlalchemy as sa
from alembic import op

revision = "004"
down_revision = "003"


def upgrade() -> None:
    op.add_column(
        "completions", sa.Column("restored", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE completions SET restored = NOT earned")
    op.add_column(
        "slots", sa.Column("fixed", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # Any of them may be in the code of someone who has since erased their data.
    op.execute("UPDATE slots SET fixed = TRUE")
