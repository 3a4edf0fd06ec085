"""The questions that learners sent to a course's channel, and whether they have been answered."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bot.store.expiry import KEPT_SECONDS
from bot.store.tables import sent_questions

_columns = sent_questions.c


class SentQuestion(NamedTuple):
    id: int
    learner_id: int
    guild_id: int
    question: str
    sent_at: int
    # Both are None if Discord did not confirm the post, or if it is older than release 0.3.0.
    channel_id: int | None = None
    message_id: int | None = None
    answered_at: int | None = None


def save(connection: Connection, sent: SentQuestion) -> None:
    """A question that is sent again after an unconfirmed post is listed once."""
    same = {"learner_id": sent.learner_id, "guild_id": sent.guild_id, "question": sent.question}
    connection.execute(sent_questions.delete().filter_by(**same, message_id=None))
    connection.execute(sent_questions.insert(), sent._asdict())


def note_answered(connection: Connection, sent_id: int, now: int) -> None:
    waiting = sent_questions.update().filter_by(id=sent_id, answered_at=None)
    connection.execute(waiting.values(answered_at=now))


def recent(connection: Connection, guild_id: int, now: int) -> list[SentQuestion]:
    """The server's sent questions, latest first."""
    return _matching(connection, guild_id, now)


def find(connection: Connection, guild_id: int, sent_id: int, now: int) -> SentQuestion | None:
    return next(iter(_matching(connection, guild_id, now, _columns.id == sent_id)), None)


def posted_as(
    connection: Connection, guild_id: int, message_id: int, now: int
) -> SentQuestion | None:
    """The question posted as this message, or as this forum post, which has its message's id."""
    found = _matching(connection, guild_id, now, _columns.message_id == message_id)
    return next(iter(found), None)


def _matching(
    connection: Connection, guild_id: int, now: int, *conditions: ColumnElement[bool]
) -> list[SentQuestion]:
    query = (
        select(sent_questions)
        .where(_columns.guild_id == guild_id, _columns.sent_at > now - KEPT_SECONDS, *conditions)
        .order_by(_columns.sent_at.desc(), _columns.id)
    )
    return [SentQuestion(**row) for row in connection.execute(query).mappings()]
