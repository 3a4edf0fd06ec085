"""Recording answers. A class answers all at once, so they are read and written in sets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from bot.store.attempts import Attempt, attempt_from
from bot.store.progress import earn_lesson
from bot.store.tables import answers, attempts
from quizzes.questions import Question

_FIND = select(attempts).where(attempts.c.id.in_(bindparam("ids", expanding=True)))
_ADVANCE = attempts.update().where(attempts.c.id == bindparam("attempt"))


class Submission(NamedTuple):
    learner_id: int
    attempt_id: int
    position: int
    question: Question
    given: str
    now: int
    correct: bool
    mistake: str | None = None  # from `slip_to_report`


class Given(NamedTuple):
    """An answer with the grade that it got, which stands even if the rules have changed since."""

    text: str
    correct: bool


class Outcome(NamedTuple):
    attempt: Attempt | None  # after this answer; None if the attempt is not this learner's
    recorded: bool = False  # False if the question was already answered, as on a double tap


def record_answers(connection: Connection, submissions: Sequence[Submission]) -> list[Outcome]:
    found = connection.execute(_FIND, {"ids": [it.attempt_id for it in submissions]})
    current = {row.id: attempt_from(row) for row in found}
    outcomes, advances, rows = [], [], []
    for submission in submissions:
        attempt = current.get(submission.attempt_id)
        if attempt is None or attempt.learner_id != submission.learner_id:
            outcomes.append(Outcome(None))
            continue
        row = _as_row(attempt, submission)
        if row is not None:
            progress = {"answered": attempt.answered + 1, "score": attempt.score + row["correct"]}
            progress["draft"] = None
            attempt = current[attempt.id] = replace(attempt, **progress)
            advances.append(progress | {"attempt": attempt.id})
            rows.append(row)
            if attempt.passed:
                earn_lesson(connection, attempt.learner_id, attempt.record_id, submission.now)
        outcomes.append(Outcome(attempt, row is not None))
    if rows:
        connection.execute(_ADVANCE, advances)
        connection.execute(answers.insert(), rows)
    return outcomes


def keep_draft(connection: Connection, attempt_id: int, position: int, typed: str) -> None:
    """Keep an answer that was not understood, unless its question has been answered since."""
    still_open = attempts.update().filter_by(id=attempt_id, answered=position)
    connection.execute(still_open.values(draft=typed))


def answers_given(connection: Connection, attempt_id: int) -> list[Given]:
    query = select(answers.c.given, answers.c.correct).filter_by(attempt_id=attempt_id)
    return [Given(*row) for row in connection.execute(query.order_by(answers.c.position))]


def _as_row(attempt: Attempt, submission: Submission) -> dict[str, Any] | None:
    if attempt.finished or submission.position != attempt.answered:
        return None
    return {
        "attempt_id": attempt.id,
        "position": attempt.answered,
        "learner_id": attempt.learner_id,
        "lesson_id": attempt.record_id,
        "question_id": submission.question.id,
        "skill": submission.question.skill,
        "given": submission.given,
        "correct": submission.correct,
        "mistake": submission.mistake,
        "answered_at": submission.now,
    }
