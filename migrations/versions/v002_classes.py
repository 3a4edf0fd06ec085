"""Classes, roles, live rounds, and the slots that lessons hold in restore codes."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.drop_index("one_open_attempt", "attempts")  # there is now one per server
    op.add_column("attempts", sa.Column("guild_id", Id))
    op.create_table(
        "members",
        sa.Column("guild_id", Id),
        sa.Column("learner_id", Id, index=True),
        sa.Column("display_name", sa.Text, nullable=False),
        sa.Column("teacher", sa.Boolean, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "learner_id", name="pk_members"),
    )
    op.create_table(
        "role_grants",
        sa.Column("learner_id", Id),
        sa.Column("role_id", Id),
        sa.Column("failure", sa.Text),
        sa.Column("tried_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("learner_id", "role_id", name="pk_role_grants"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("channel_id", Id, nullable=False, index=True),
        sa.Column("subject", sa.JSON, nullable=False),
        sa.Column("tally", sa.JSON(none_as_null=True)),
        sa.Column("followed", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rounds"),
    )
    op.create_table(
        "votes",
        sa.Column("round_id", Id),
        sa.Column("learner_id", Id, index=True),
        sa.Column("choice", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("round_id", "learner_id", name="pk_votes"),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], name="fk_votes_round_id", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "slots",
        sa.Column("slot", sa.Integer, autoincrement=False),
        sa.Column("lesson_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("slot", name="pk_slots"),
    )
