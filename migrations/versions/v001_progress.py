"""Learners, runs, attempts, completions and restore codes."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "learners",
        sa.Column("learner_id", Id, autoincrement=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("learner_id", name="pk_learners"),
    )
    op.create_table(
        "runs",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
    )
    op.create_table(
        "attempts",
        sa.Column("id", Id, autoincrement=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("lesson_id", sa.Text, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("answered", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("questions", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
    )
    op.create_index(
        "one_open_attempt",
        "attempts",
        ["learner_id", "lesson_id", "mode"],
        unique=True,
        sqlite_where=sa.text("answered < length"),
        postgresql_where=sa.text("answered < length"),
    )
    op.create_table(
        "answers",
        sa.Column("id", Id),
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("learner_id", Id, nullable=False, index=True),
        sa.Column("lesson_id", sa.Text, nullable=False),
        sa.Column("question_id", sa.Text, nullable=False),
        sa.Column("skill", sa.Text),
        sa.Column("given", sa.Text, nullable=False),
        sa.Column("correct", sa.Boolean, nullable=False),
        sa.Column("mistake", sa.Text),
        sa.Column("answered_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_answers"),
        sa.UniqueConstraint("attempt_id", "position", name="uq_answers_attempt_id"),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_answers_attempt_id", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "completions",
        sa.Column("learner_id", Id),
        sa.Column("kind", sa.Text),
        sa.Column("item", sa.Text),
        sa.Column("earned", sa.Boolean, nullable=False),
        sa.Column("completed_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("learner_id", "kind", "item", name="pk_completions"),
    )
    op.create_table(
        "codes",
        sa.Column("handle", sa.Text),
        sa.Column("learner_id", Id),
        sa.PrimaryKeyConstraint("handle", name="pk_codes"),
        sa.UniqueConstraint("learner_id", name="uq_codes_learner_id"),
    )
