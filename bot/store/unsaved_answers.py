"""What a teacher typed in an answer's form, kept to fill it again when it could not be saved."""

from sqlalchemy import Connection, select

from bot.store.tables import random_id, unsaved_answers
from quizzes.faq.saved import TypedAnswer


def keep(connection: Connection, teacher_id: int, typed: TypedAnswer, now: int) -> int:
    """Store what was typed, and return the id to find it by."""
    draft_id = random_id()
    row = {"id": draft_id, "learner_id": teacher_id, "typed": typed._asdict(), "typed_at": now}
    connection.execute(unsaved_answers.insert(), row)
    return draft_id


def find(connection: Connection, teacher_id: int, draft_id: int) -> TypedAnswer | None:
    query = select(unsaved_answers.c.typed).filter_by(id=draft_id, learner_id=teacher_id)
    typed = connection.scalar(query)
    return TypedAnswer(**typed) if typed else None
