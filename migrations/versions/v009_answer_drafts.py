"""A typed answer that was not understood, kept to fill the form again."""

import sqlalchemy as sa
from alembic import op

revision = "009"
down_revision = "008"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("draft", sa.Text))
