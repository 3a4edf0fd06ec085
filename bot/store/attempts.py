"""Attempts, and a learner's history."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, func, select

from bot.store.tables import DAY, answers, attempts, random_id
from quizzes.history import Past
from quizzes.questions import Question

Mode = Literal["check", "practice"]

_HISTORY_LENGTH = 300
_OPEN = attempts.c.answered < attempts.c.length


class _StoredQuestions(Sequence[Question]):
    """A click needs one question of the three, and reading one is most of its cost."""

    def __init__(self, stored: list[Any]) -> None:
        self._questions = stored

    def __len__(self) -> int:
        return len(self._questions)

    def __getitem__(self, position: Any) -> Any:
        return Question.from_stored(self._questions[position])


@dataclass(frozen=True)
class Attempt:
    id: int
    learner_id: int
    lesson_id: str
    mode: Mode
    questions: Sequence[Question]  # as they were shown, whatever the lesson says since
    answered: int = 0
    score: int = 0

    @property
    def finished(self) -> bool:
        return self.answered == len(self.questions)

    @property
    def passed(self) -> bool:
        return self.mode == "check" and self.score == len(self.questions)


class Tally(NamedTuple):
    finished: int
    unfinished: int
    passed: int


def find_attempt(connection: Connection, learner_id: int, attempt_id: int) -> Attempt | None:
    query = select(attempts).filter_by(id=attempt_id, learner_id=learner_id)
    row = connection.execute(query).first()
    return None if row is None else attempt_from(row)


def open_attempt(
    connection: Connection,
    learner_id: int,
    lesson_id: str,
    mode: Mode,
    guild_id: int | None,
    among: Collection[str] = (),
) -> Attempt | None:
    """The oldest unfinished attempt, or the oldest that asks one of the question ids `among`.

    One begun in another server is left there, since each server's teachers see their own.
    """
    query = select(attempts).filter_by(learner_id=learner_id, lesson_id=lesson_id, mode=mode)
    if guild_id is not None:
        query = query.where(func.coalesce(attempts.c.guild_id, guild_id) == guild_id)
    rows = connection.execute(query.where(_OPEN).order_by(attempts.c.started_at)).all()
    fitting = (row for row in rows if not among or row.questions[row.answered]["id"] in among)
    return next(map(attempt_from, fitting), None)


def start_attempt(
    connection: Connection,
    learner_id: int,
    lesson_id: str,
    mode: Mode,
    questions: Sequence[Question],
    now: int,
    guild_id: int | None = None,
    among: Collection[str] = (),
) -> Attempt:
    """The new attempt, or the one that another device opened first."""
    if existing := open_attempt(connection, learner_id, lesson_id, mode, guild_id, among):
        return existing
    attempt = Attempt(random_id(), learner_id, lesson_id, mode, questions)
    stored = [question.model_dump(mode="json", exclude_defaults=True) for question in questions]
    row = vars(attempt) | {
        "questions": stored,
        "length": len(questions),
        "started_at": now,
        "guild_id": guild_id,
    }
    connection.execute(attempts.insert(), row)
    return attempt


def history(connection: Connection, learner_id: int, lesson_id: str) -> list[Past]:
    """The learner's latest answers in a lesson, oldest first."""
    query = (
        select(*answers.c["question_id", "skill", "correct", "answered_at"], attempts.c.mode)
        .join(attempts)
        .where(answers.c.learner_id == learner_id, answers.c.lesson_id == lesson_id)
        .order_by(answers.c.id.desc())
        .limit(_HISTORY_LENGTH)
    )
    return [
        Past(row.question_id, row.skill, row.correct, row.mode == "check", row.answered_at // DAY)
        for row in connection.execute(query)
    ][::-1]


def latest_lesson(connection: Connection, learner_id: int) -> str | None:
    query = (
        select(answers.c.lesson_id).filter_by(learner_id=learner_id).order_by(answers.c.id.desc())
    )
    return connection.execute(query.limit(1)).scalar_one_or_none()


def check_tallies(connection: Connection, learner_id: int) -> dict[str, Tally]:
    query = (
        select(
            attempts.c.lesson_id,
            func.count().filter(~_OPEN),
            func.count().filter(_OPEN),
            func.count().filter(attempts.c.score == attempts.c.length),
        )
        .filter_by(learner_id=learner_id, mode="check")
        .group_by(attempts.c.lesson_id)
    )
    return {lesson: Tally(*counts) for lesson, *counts in connection.execute(query)}


def attempt_from(row: Row[Any]) -> Attempt:
    questions = _StoredQuestions(row.questions)
    return Attempt(
        row.id, row.learner_id, row.lesson_id, row.mode, questions, row.answered, row.score
    )
