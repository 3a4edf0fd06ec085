"""Learners' results in every lesson, a few hundred learners at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, func, select

from bot.store.reports import CHECKS, IS_CHECK, PASSES, visible_in
from bot.store.tables import answers, attempts, completions

# Python counts these as spaces, so `grading.answer_key` leaves none in a stored mistake.
_BETWEEN_ANSWERS, _BETWEEN_FIELDS = "\x1e", "\x1f"


class Work(NamedTuple):
    """What one learner has done in one lesson."""

    learner_id: int
    lesson_id: str
    checks: int
    passes: int
    answers: int  # in checks
    right_answers: int
    last_check_at: int | None
    practice_answers: int
    right_practice_answers: int


class Wrong(NamedTuple):
    """A wrong answer. What it lacks is an empty string."""

    lesson_id: str
    question_id: str
    skill: str
    mistake: str

    @classmethod
    def unpacked(cls, packed: str) -> "Wrong":
        return cls._make(packed.split(_BETWEEN_FIELDS))


class Results(NamedTuple):
    """Each is by learner id."""

    work: dict[int, list[Work]]
    restored: dict[int, list[str]]  # lesson ids
    wrong: dict[int, list[str]]  # each for `Wrong.unpacked`


def _packed_answer() -> ColumnElement[str]:
    packed: ColumnElement[str] = answers.c.lesson_id
    for name in Wrong._fields[1:]:
        packed = packed.concat(_BETWEEN_FIELDS).concat(func.coalesce(answers.c[name], ""))
    return packed


# An export runs these hundreds of times, so they are built once.
_IDS = bindparam("ids", type_=BigInteger, expanding=True)
_VISIBLE = visible_in(bindparam("guild", type_=BigInteger))
_WORK = (
    select(
        attempts.c.learner_id,
        attempts.c.lesson_id,
        CHECKS,
        PASSES,
        func.coalesce(func.sum(attempts.c.answered).filter(IS_CHECK), 0),
        func.coalesce(func.sum(attempts.c.score).filter(IS_CHECK), 0),
        func.max(attempts.c.started_at).filter(IS_CHECK),
        func.coalesce(func.sum(attempts.c.answered).filter(~IS_CHECK), 0),
        func.coalesce(func.sum(attempts.c.score).filter(~IS_CHECK), 0),
    )
    .where(attempts.c.learner_id.in_(_IDS), _VISIBLE)
    .group_by(attempts.c.learner_id, attempts.c.lesson_id)
)
_RESTORED = (
    select(completions.c.learner_id, completions.c.item)
    .filter_by(kind="lesson", restored=True)
    .where(completions.c.learner_id.in_(_IDS))
)
_WRONG = (
    select(answers.c.learner_id, func.aggregate_strings(_packed_answer(), _BETWEEN_ANSWERS))
    .join_from(answers, attempts)
    .where(answers.c.learner_id.in_(_IDS), ~answers.c.correct, _VISIBLE)
    .group_by(answers.c.learner_id)
)


def results_of(connection: Connection, guild_id: int, learner_ids: Sequence[int]) -> Results:
    """The caller makes sure that they are of this server's class."""
    found = Results({}, {}, wrong_answers(connection, guild_id, learner_ids))
    scope = {"ids": learner_ids, "guild": guild_id}
    for work in map(Work._make, connection.execute(_WORK, scope).all()):
        found.work.setdefault(work.learner_id, []).append(work)
    for learner_id, lesson_id in connection.execute(_RESTORED, scope):
        found.restored.setdefault(learner_id, []).append(lesson_id)
    return found


def wrong_answers(
    connection: Connection, guild_id: int, learner_ids: Sequence[int]
) -> dict[int, list[str]]:
    """They come packed in a row per learner, which is quicker to read than a row each."""
    rows = connection.execute(_WRONG, {"ids": learner_ids, "guild": guild_id}).all()
    return {learner_id: joined.split(_BETWEEN_ANSWERS) for learner_id, joined in rows}
