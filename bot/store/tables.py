"""The schema. Times are Unix seconds, and whatever belongs to a learner has a `learner_id`."""

import secrets

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

DAY = 86_400

# SQLite uses a key as the rowid only if its type is spelt INTEGER, which holds 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")


def random_id() -> int:
    """An id for a button to carry. Unlike a counter, it cannot be guessed and is never reused."""
    return secrets.randbits(63)


learners = Table(
    "learners",
    metadata,
    Column("learner_id", Id, primary_key=True, autoincrement=False),
    Column("language", Text, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("learner_id", Id, nullable=False, index=True),
    Column("setup", JSON, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("learner_id", Id, nullable=False, index=True),
    Column("lesson_id", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("length", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("questions", JSON, nullable=False),
    Column("guild_id", Id),  # where the attempt began; None in a DM
    Column("draft", Text),  # a typed answer to the current question that was not understood
)

answers = Table(
    "answers",
    metadata,
    Column("id", Id, primary_key=True),
    Column("attempt_id", Id, ForeignKey("attempts.id", ondelete="CASCADE"), nullable=False),
    Column("position", Integer, nullable=False),
    Column("learner_id", Id, nullable=False, index=True),
    Column("lesson_id", Text, nullable=False),
    Column("question_id", Text, nullable=False),
    Column("skill", Text),
    Column("given", Text, nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("mistake", Text),
    Column("answered_at", BigInteger, nullable=False),
    UniqueConstraint("attempt_id", "position"),
)

completions = Table(
    "completions",
    metadata,
    Column("learner_id", Id, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("earned", Boolean, nullable=False),
    Column("completed_at", BigInteger, nullable=False),
    # Whether it came from a restore code.
    Column("restored", Boolean, nullable=False, server_default=false()),
)

codes = Table(
    "codes",
    metadata,
    Column("handle", Text, primary_key=True),
    Column("learner_id", Id, unique=True),  # None once the code is replaced
)

members = Table(
    "members",
    metadata,
    Column("guild_id", Id, primary_key=True),
    Column("learner_id", Id, primary_key=True, index=True),
    Column("display_name", Text, nullable=False),
    Column("teacher", Boolean, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
)

role_grants = Table(
    "role_grants",
    metadata,
    Column("learner_id", Id, primary_key=True),
    Column("role_id", Id, primary_key=True),
    Column("failure", Text),  # None once the role is granted
    Column("tried_at", BigInteger, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("channel_id", Id, nullable=False, index=True),
    Column("subject", JSON, nullable=False),
    Column("tally", JSON(none_as_null=True)),  # None while voting is open
    Column("followed", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

votes = Table(
    "votes",
    metadata,
    Column("round_id", Id, ForeignKey("rounds.id", ondelete="CASCADE"), primary_key=True),
    Column("learner_id", Id, primary_key=True, index=True),
    Column("choice", Integer, nullable=False),
)

inquiries = Table(
    "inquiries",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("learner_id", Id, nullable=False, index=True),
    Column("question", Text),  # as typed, kept for a day; never the text of a message
    Column("message_id", Id),  # of the message that is being answered
    Column("settings", JSON, nullable=False),
    Column("nearest", JSON, nullable=False),
    Column("sent", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("numbers", JSON(none_as_null=True)),  # the probabilities or logits in the question
    Column("parts", JSON(none_as_null=True)),  # an answer's id for each of its questions
    Column("asker_id", Id),  # whom to mention when that message is answered
)

last_answers = Table(
    "last_answers",
    metadata,
    Column("learner_id", Id, primary_key=True, autoincrement=False),
    Column("answer", Text, nullable=False),
    Column("inquiry_id", Id, nullable=False),  # 0 if the answer was picked from a list
    Column("shown_at", BigInteger, nullable=False, index=True),
)

opened_answers = Table(
    "opened_answers",
    metadata,
    Column("learner_id", Id, primary_key=True),
    Column("guild_id", Id, primary_key=True),  # 0 in a DM
    Column("answer", Text, primary_key=True),
    Column("opened_at", BigInteger, nullable=False, index=True),  # when it was last opened
    # The learner pressed "not my question".
    Column("rejected", Boolean, nullable=False, server_default=false()),
)

searches = Table(
    "searches",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("learner_id", Id, nullable=False, index=True),
    Column("guild_id", Id, nullable=False),  # 0 in a DM
    Column("confident", Boolean, nullable=False),
    Column("asked_at", BigInteger, nullable=False, index=True),
)

unsaved_answers = Table(
    "unsaved_answers",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("learner_id", Id, nullable=False, index=True),  # the teacher who typed it
    Column("typed", JSON, nullable=False),
    Column("typed_at", BigInteger, nullable=False),
)

sent_questions = Table(
    "sent_questions",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("learner_id", Id, nullable=False, index=True),
    Column("guild_id", Id, nullable=False),  # where it was posted
    Column("question", Text, nullable=False),
    Column("sent_at", BigInteger, nullable=False, index=True),
    Column("channel_id", Id),  # where it was posted: a text channel or a thread
    Column("message_id", Id),
    Column("answered_at", BigInteger),  # when it was first answered through the bot
)

posts = Table(
    "posts",
    metadata,
    Column("learner_id", Id, primary_key=True),
    Column("channel_id", Id, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("posted_at", BigInteger, nullable=False),
    Column("confirmed", Boolean, nullable=False, server_default="1"),  # by Discord
)

slots = Table(
    "slots",
    metadata,
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("lesson_id", Text, nullable=False),
    # True once a restore code may contain the slot.
    Column("fixed", Boolean, nullable=False, server_default=false()),
)

state = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
