"""A question's own numbers and its parts, and the answer that a follow-up goes on from."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("inquiries", sa.Column("numbers", sa.JSON(none_as_null=True)))
    op.add_column("inquiries", sa.Column("parts", sa.JSON(none_as_null=True)))
    op.create_table(
        "last_answers",
        sa.Column("learner_id", Id, autoincrement=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("inquiry_id", Id, nullable=False),
        sa.Column("shown_at", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("learner_id", name="pk_last_answers"),
    )
