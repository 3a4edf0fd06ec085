"""Learners' results in every lesson, a few hundred learners at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.store.reports import CHECKS, IS_CHECK, PASSES, visible_in
from bot.store.tables import answers, attempts, completions

Key = tuple[int, str]  # a learner's id and a lesson's id


class Work(NamedTuple):
    """What one learner has done in one lesson."""

    checks: int = 0
    passes: int = 0
    answers: int = 0  # in checks, not in practice
    right_answers: int = 0
    last_check_at: int | None = None
    practice_answers: int = 0
    right_practice_answers: int = 0


class Wrong(NamedTuple):
    """A wrong answer."""

    question_id: str
    skill: str | None
    mistake: str | None


class Results(NamedTuple):
    work: dict[Key, Work]
    restored: set[Key]
    wrong: dict[Key, list[Wrong]]


def results_of(connection: Connection, guild_id: int, learner_ids: Sequence[int]) -> Results:
    """The caller makes sure that these learners are in this server's class."""
    work = (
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
        .where(attempts.c.learner_id.in_(learner_ids), visible_in(guild_id))
        .group_by(attempts.c.learner_id, attempts.c.lesson_id)
    )
    restored = (
        select(completions.c.learner_id, completions.c.item)
        .filter_by(kind="lesson", restored=True)
        .where(completions.c.learner_id.in_(learner_ids))
    )
    return Results(
        {(who, lesson): Work(*it) for who, lesson, *it in connection.execute(work).all()},
        {(who, lesson) for who, lesson in connection.execute(restored)},
        wrong_answers(connection, guild_id, learner_ids),
    )


def wrong_answers(
    connection: Connection, guild_id: int, learner_ids: Sequence[int]
) -> dict[Key, list[Wrong]]:
    query = (
        select(*answers.c["learner_id", "lesson_id"], *answers.c[Wrong._fields])
        .join_from(answers, attempts)
        .where(answers.c.learner_id.in_(learner_ids), ~answers.c.correct, visible_in(guild_id))
    )
    wrong: dict[Key, list[Wrong]] = {}
    for learner_id, lesson_id, *fields in connection.execute(query).all():
        wrong.setdefault((learner_id, lesson_id), []).append(Wrong(*fields))
    return wrong
