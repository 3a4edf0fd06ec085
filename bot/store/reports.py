"""What a server's teachers may see: their class, and its attempts made there or in DMs."""

from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, Text, and_, case, cast, func, select

from bot.store.tables import answers, attempts, completions, members

# This many failed checks, and no pass, is worth a teacher's attention.
STUCK_AFTER = 3

State = Literal["earned", "stuck", "restored", "started", "none"]
Named = tuple[int, str]  # a learner's id and name
Wrong = tuple[str, str | None, str | None]  # a wrong answer's question id, skill and mistake
_Query = Select[*tuple[Any, ...]]

_IS_CHECK = attempts.c.mode == "check"
_FINISHED = and_(_IS_CHECK, attempts.c.answered == attempts.c.length)
_CHECKS = func.count().filter(_FINISHED)
_EARNED = func.count().filter(_FINISHED, attempts.c.score == attempts.c.length) > 0


class Standing(NamedTuple):
    """Where one learner is in one lesson."""

    started: bool
    checks: int  # finished ones
    earned: bool
    restored: bool

    @property
    def state(self) -> State:
        """Someone who is stuck stays so after pasting a code, which may be a classmate's."""
        if self.earned:
            return "earned"
        if self.checks >= STUCK_AFTER:
            return "stuck"
        if self.restored:
            return "restored"
        return "started" if self.started else "none"


class Learner(NamedTuple):
    id: int
    name: str
    standing: Standing


class Tries(NamedTuple):
    question_id: str
    skill: str | None  # one that it was asked under
    tries: int
    right: int


class Work(NamedTuple):
    """What one learner has done in one lesson."""

    checks: int
    earned: bool
    answers: int  # in checks
    right_answers: int
    last_check_at: int | None
    practice_answers: int
    right_practice_answers: int


class Results(NamedTuple):
    """Each is by learner id and lesson id."""

    work: dict[tuple[int, str], Work]
    restored: set[tuple[int, str]]
    wrong: dict[tuple[int, str], list[Wrong]]


def class_list(connection: Connection, guild_id: int) -> list[Named]:
    query = select(*members.c["learner_id", "display_name"]).where(_of_class(guild_id))
    return [(learner_id, name) for learner_id, name in connection.execute(query).all()]


def class_size(connection: Connection, guild_id: int) -> int:
    return connection.execute(select(func.count()).where(_of_class(guild_id))).scalar_one()


def head_count(connection: Connection, guild_id: int, lesson_id: str) -> dict[Standing, int]:
    standing = _standings(guild_id, lesson_id).subquery().c[Standing._fields]
    counted = connection.execute(select(func.count(), *standing).group_by(*standing))
    return {Standing(*fields): count for count, *fields in counted}


def roster(
    connection: Connection, guild_id: int, lesson_id: str, start: int, size: int
) -> list[Learner]:
    """Part of the class. Those who have failed the most come first, and those who passed last."""
    query = _standings(guild_id, lesson_id)
    it = query.selected_columns
    order = (
        it.earned,
        it.checks.desc(),
        it.started.desc(),
        func.lower(it.display_name),
        it.learner_id,
    )
    return _learners(connection, query.order_by(*order).offset(start).limit(size))


def find_learner(
    connection: Connection, guild_id: int, lesson_id: str, learner_id: int
) -> Learner | None:
    query = _standings(guild_id, lesson_id).where(members.c.learner_id == learner_id)
    return next(iter(_learners(connection, query)), None)


def first_tries(connection: Connection, guild_id: int, lesson_id: str) -> list[Tries]:
    """Each learner's first answer to each question."""
    firsts = _class_answers(guild_id, lesson_id, func.min(answers.c.id)).group_by(
        answers.c.learner_id, answers.c.question_id
    )
    query = _tallies(select(answers).where(answers.c.id.in_(firsts.correlate(None))))
    return [Tries(*row) for row in connection.execute(query)]


def learner_tries(
    connection: Connection, guild_id: int, lesson_id: str, learner_id: int
) -> list[Tries]:
    """All of one learner's answers to each question."""
    theirs = _class_answers(guild_id, lesson_id).where(answers.c.learner_id == learner_id)
    return [Tries(*row) for row in connection.execute(_tallies(theirs))]


def who_slipped(connection: Connection, guild_id: int, lesson_id: str) -> dict[str, str]:
    """For each stored mistake, the ids of those who made it, with commas between.

    That is one row for thousands. A stored mistake may hold several: see `labels.slips_in`.
    """
    learners = func.aggregate_strings(cast(answers.c.learner_id, Text), ",")
    query = _class_answers(guild_id, lesson_id, answers.c.mistake, learners)
    found = query.where(answers.c.mistake.is_not(None)).group_by(answers.c.mistake)
    return dict(map(tuple, connection.execute(found)))


def results(connection: Connection, guild_id: int, learner_ids: Collection[int]) -> Results:
    """Every lesson, for a few hundred of the class."""
    found = Results({}, set(), {})
    for learner_id, lesson_id, *work in connection.execute(_work(guild_id, learner_ids)).all():
        found.work[learner_id, lesson_id] = Work._make(work)
    restored = select(*completions.c["learner_id", "item"]).filter_by(kind="lesson", restored=True)
    found.restored.update(
        map(tuple, connection.execute(restored.where(completions.c.learner_id.in_(learner_ids))))
    )
    wrong: _Query = (
        select(*answers.c["learner_id", "lesson_id", "question_id", "skill", "mistake"])
        .join(attempts)
        .where(answers.c.learner_id.in_(learner_ids), ~answers.c.correct, _visible(guild_id))
    )
    for learner_id, lesson_id, question_id, skill, mistake in connection.execute(wrong).all():
        found.wrong.setdefault((learner_id, lesson_id), []).append((question_id, skill, mistake))
    return found


def _work(guild_id: int, learner_ids: Collection[int]) -> _Query:
    key = attempts.c["learner_id", "lesson_id"]
    return (
        select(
            *key,
            _CHECKS,
            _EARNED,
            func.coalesce(func.sum(attempts.c.answered).filter(_IS_CHECK), 0),
            func.coalesce(func.sum(attempts.c.score).filter(_IS_CHECK), 0),
            func.max(attempts.c.started_at).filter(_IS_CHECK),
            func.coalesce(func.sum(attempts.c.answered).filter(~_IS_CHECK), 0),
            func.coalesce(func.sum(attempts.c.score).filter(~_IS_CHECK), 0),
        )
        .where(attempts.c.learner_id.in_(learner_ids), _visible(guild_id))
        .group_by(*key)
    )


def _standings(guild_id: int, lesson_id: str) -> _Query:
    theirs = and_(
        attempts.c.learner_id == members.c.learner_id,
        attempts.c.lesson_id == lesson_id,
        _visible(guild_id),
    )
    restored = (
        select(completions.c.item)
        .filter_by(learner_id=members.c.learner_id, kind="lesson", item=lesson_id, restored=True)
        .exists()
    )
    return (
        select(
            members.c.learner_id,
            members.c.display_name,
            (func.count(attempts.c.id) > 0).label("started"),
            _CHECKS.label("checks"),
            _EARNED.label("earned"),
            restored.label("restored"),
        )
        .outerjoin_from(members, attempts, theirs)
        .where(_of_class(guild_id))
        .group_by(members.c.learner_id, members.c.display_name)
    )


def _learners(connection: Connection, standings: _Query) -> list[Learner]:
    return [
        Learner(learner_id, name, Standing(*fields))
        for learner_id, name, *fields in connection.execute(standings)
    ]


def _tallies(some_answers: _Query) -> _Query:
    right = func.sum(case((answers.c.correct, 1), else_=0))
    columns = answers.c.question_id, func.max(answers.c.skill), func.count(), right
    return some_answers.with_only_columns(*columns).group_by(answers.c.question_id)


def _class_answers(guild_id: int, lesson_id: str, *columns: ColumnElement[Any]) -> _Query:
    in_class = answers.c.learner_id.in_(select(members.c.learner_id).where(_of_class(guild_id)))
    return (
        select(*columns)
        .select_from(answers.join(attempts))
        .where(in_class, answers.c.lesson_id == lesson_id, _visible(guild_id))
    )


def _of_class(guild_id: int) -> ColumnElement[bool]:
    return and_(members.c.guild_id == guild_id, ~members.c.teacher)


def _visible(guild_id: int) -> ColumnElement[bool]:
    return func.coalesce(attempts.c.guild_id, guild_id) == guild_id
