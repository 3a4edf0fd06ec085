"""Attempts at a check or at practice, and a learner's history of answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from bot.store.tables import DAY, answers, attempts
from quizzes.history import Past
from quizzes.lessons import lesson_id_of
from quizzes.questions import Question

Mode = Literal["check", "practice"]

_HISTORY_LENGTH = 300
_OPEN = attempts.c.answered < attempts.c.length
_UNFINISHED = (
    select(attempts)
    .where(attempts.c.learner_id == bindparam("learner"), _OPEN)
    .order_by(attempts.c.started_at)
)


class _StoredQuestions(Sequence[Question]):
    """Parses a question only when it is asked for, since a click needs just one of them."""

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
    record_id: str
    mode: Mode
    questions: Sequence[Question]  # as they were shown, even if the lesson has changed since
    answered: int = 0
    score: int = 0
    draft: str | None = None

    @property
    def lesson_id(self) -> str:
        return lesson_id_of(self.record_id)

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
    record_id: str,
    mode: Mode,
    guild_id: int | None,
    among: Collection[str] = (),
) -> Attempt | None:
    """The oldest unfinished attempt, or the oldest that asks one of the question ids `among`.

    An attempt begun in another server is skipped, since only that server's teachers see it.
    """
    for row in connection.execute(_UNFINISHED, {"learner": learner_id}).all():
        if (
            (row.lesson_id, row.mode) == (record_id, mode)
            and (guild_id is None or row.guild_id in (None, guild_id))
            and (not among or row.questions[row.answered]["id"] in among)
        ):
            return attempt_from(row)
    return None


def start_attempt(
    connection: Connection,
    new: Attempt,
    now: int,
    guild_id: int | None = None,
    among: Collection[str] = (),
) -> Attempt:
    """Store and return `new`, unless `open_attempt` finds one, as after a double tap."""
    if found := open_attempt(connection, new.learner_id, new.record_id, new.mode, guild_id, among):
        return found
    connection.execute(attempts.insert(), _as_row(new) | {"started_at": now, "guild_id": guild_id})
    return new


def _as_row(attempt: Attempt) -> dict[str, Any]:
    stored = [it.model_dump(mode="json", exclude_defaults=True) for it in attempt.questions]
    row = vars(attempt) | {"questions": stored, "length": len(stored)}
    row["lesson_id"] = row.pop("record_id")
    return row


def history(connection: Connection, learner_id: int, record_id: str) -> list[Past]:
    """The learner's latest answers in a lesson, oldest first."""
    query = (
        select(*answers.c["question_id", "skill", "correct", "answered_at"], attempts.c.mode)
        .join(attempts)
        .where(answers.c.learner_id == learner_id, answers.c.lesson_id == record_id)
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
    record_id = connection.scalar(query.limit(1))
    return None if record_id is None else lesson_id_of(record_id)


def check_tallies(connection: Connection, learner_id: int) -> dict[str, Tally]:
    """How many checks the learner finished, left open and passed, by the lesson's `record_id`."""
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
        row.id,
        row.learner_id,
        row.lesson_id,
        row.mode,
        questions,
        row.answered,
        row.score,
        row.draft,
    )
