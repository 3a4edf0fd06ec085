"""Attempts and their answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from bot.store.progress import Item, earn
from bot.store.tables import DAY, answers, attempts, random_id
from quizzes.grading import Verdict, slip_to_report
from quizzes.history import Past
from quizzes.questions import Question

Mode = Literal["check", "practice"]

_HISTORY_LENGTH = 300
_OPEN = attempts.c.answered < attempts.c.length
_ADVANCE = (
    attempts.update()
    .where(attempts.c.id == bindparam("attempt"), attempts.c.answered == bindparam("position"))
    .values(answered=attempts.c.answered + 1, score=attempts.c.score + bindparam("point"))
)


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


def find_attempt(connection: Connection, learner_id: int, attempt_id: int) -> Attempt | None:
    query = select(attempts).filter_by(id=attempt_id, learner_id=learner_id)
    return _attempt(connection.execute(query).first())


def open_attempt(
    connection: Connection, learner_id: int, lesson_id: str, mode: Mode, guild_id: int | None
) -> Attempt | None:
    """One begun in another server is left there, since each server's teachers see their own."""
    query = select(attempts).filter_by(learner_id=learner_id, lesson_id=lesson_id, mode=mode)
    if guild_id is not None:
        query = query.where(func.coalesce(attempts.c.guild_id, guild_id) == guild_id)
    return _attempt(connection.execute(query.where(_OPEN).order_by(attempts.c.started_at)).first())


def start_attempt(
    connection: Connection,
    learner_id: int,
    lesson_id: str,
    mode: Mode,
    questions: Sequence[Question],
    now: int,
    guild_id: int | None = None,
) -> Attempt:
    """The new attempt, or the one that another device opened first."""
    if existing := open_attempt(connection, learner_id, lesson_id, mode, guild_id):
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


def record_answer(
    connection: Connection,
    attempt: Attempt,
    given: str,
    verdict: Verdict,
    now: int,
) -> Attempt | None:
    """Answer the attempt's current question. None if another tap or an erasure came first."""
    position, point = attempt.answered, int(verdict.correct)
    advance = {"attempt": attempt.id, "position": position, "point": point}
    if not connection.execute(_ADVANCE, advance).rowcount:
        return None
    question = attempt.questions[position]
    answer = {
        "attempt_id": attempt.id,
        "position": position,
        "learner_id": attempt.learner_id,
        "lesson_id": attempt.lesson_id,
        "question_id": question.id,
        "skill": question.skill,
        "given": given,
        "correct": verdict.correct,
        "mistake": slip_to_report(question, given, verdict),
        "answered_at": now,
    }
    connection.execute(answers.insert(), answer)
    attempt = replace(attempt, answered=position + 1, score=attempt.score + point)
    if attempt.passed:
        earn(connection, attempt.learner_id, Item("lesson", attempt.lesson_id), now)
    return attempt


def answers_given(connection: Connection, attempt_id: int) -> list[str]:
    query = select(answers.c.given).filter_by(attempt_id=attempt_id).order_by(answers.c.position)
    return list(connection.scalars(query))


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
        select(attempts.c.lesson_id, func.count().filter(~_OPEN), func.count().filter(_OPEN))
        .filter_by(learner_id=learner_id, mode="check")
        .group_by(attempts.c.lesson_id)
    )
    return {lesson: Tally(*counts) for lesson, *counts in connection.execute(query)}


def _attempt(row: Row[Any] | None) -> Attempt | None:
    if row is None:
        return None
    questions = [Question.model_validate(stored) for stored in row.questions]
    return Attempt(
        row.id, row.learner_id, row.lesson_id, row.mode, questions, row.answered, row.score
    )
