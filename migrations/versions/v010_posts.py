"""Where a sent question is and when it was answered, who asked, and each person's recent posts."""

import sqlalchemy as sa
from alembic import op

revision = "010"
down_revision = "009"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("sent_questions", sa.Column("channel_id", Id))
    op.add_column("sent_questions", sa.Column("message_id", Id))
    op.add_column("sent_questions", sa.Column("answered_at", sa.BigInteger))
    op.add_column("inquiries", sa.Column("asker_id", Id))
    op.create_table(
        "posts",
        sa.Column("learner_id", Id),
        sa.Column("channel_id", Id),
        sa.Column("digest", sa.Text),
        sa.Column("posted_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("learner_id", "channel_id", "digest", name="pk_posts"),
    )
