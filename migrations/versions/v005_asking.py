"""What stands behind /ask's buttons, and what its report counts."""

import sqlalchemy as sa
from alembic import op

revision = "005"
down_revision = "004"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "inquiries",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("question", sa.Text),
        sa.Column("message_id", Id),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("nearest", sa.JSON, nullable=False),
        sa.Column("sent", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("id", name="pk_inquiries"),
    )
    op.create_table(
        "opened_answers",
        sa.Column("learner_id", Id),
        sa.Column("guild_id", Id),
        sa.Column("answer", sa.Text),
        sa.Column("opened_at", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("learner_id", "guild_id", "answer", name="pk_opened_answers"),
    )
    op.create_table(
        "sent_questions",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("guild_id", Id, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("sent_at", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("id", name="pk_sent_questions"),
    )
