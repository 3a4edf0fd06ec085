"""Whether Discord confirmed a post, so that one that was never sent blocks nothing."""

import sqlalchemy as sa
from alembic import op

revision = "013"
down_revision = "012"


def upgrade() -> None:
    op.add_column("posts", sa.Column("confirmed", sa.Boolean, nullable=False, server_default="1"))
