"""Where /ask fails, for the teachers' report, and the answers that teachers could not save."""

import sqlalchemy as sa
from alembic import op

revision = "011"
down_revision = "010"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    rejected = sa.Column("rejected", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("opened_answers", rejected)
    op.create_table(
        "searches",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("confident", sa.Boolean, nullable=False),
        sa.Column("asked_at", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("id", name="pk_searches"),
    )
    op.create_table(
        "unsaved_answers",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("typed", sa.JSON, nullable=False),
        sa.Column("typed_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_unsaved_answers"),
    )
