"""What a server's teachers may see: their class, and its attempts made there or in DMs."""

from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    and_,
    case,
    cast,
    func,
    select,
)

from bot.store.tables import answers, attempts, completions, members

# This many failed checks, and no pass, is worth a teacher's attention.
STUCK_AFTER = 3

State = Literal["earned", "stuck", "restored", "started", "none"]
Named = tuple[int, str]  # a learner's id and name
_Query = Select[*tuple[Any, ...]]

IS_CHECK = attempts.c.mode == "check"
_FINISHED = and_(IS_CHECK, attempts.c.answered == attempts.c.length)
CHECKS = func.count().filter(_FINISHED)
PASSES = func.count().filter(_FINISHED, attempts.c.score == attempts.c.length)


class Standing(NamedTuple):
    """Where one learner is in one lesson."""

    started: bool
    checks: int  # how many checks the learner has finished
    earned: bool
    restored: bool

    @property
    def state(self) -> State:
        """The state to show. "stuck" wins over "restored", since the code may be a friend's."""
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
    skill: str | None  # any one of the skills that the question was asked for
    tries: int
    right: int


def class_list(connection: Connection, guild_id: int, after: int, size: int) -> list[Named]:
    """Up to `size` learners whose ids follow `after`."""
    query = (
        select(members.c.learner_id, members.c.display_name)
        .where(_of_class(guild_id), members.c.learner_id > after)
        .order_by(members.c.learner_id)
        .limit(size)
    )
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
    """One page of the class: those who failed the most come first, and those who passed last."""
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
    """The class's results on each question, counting only each learner's first answer."""
    firsts = _class_answers(guild_id, lesson_id, func.min(answers.c.id)).group_by(
        answers.c.learner_id, answers.c.question_id
    )
    query = _tallies(select(answers).where(answers.c.id.in_(firsts.correlate(None))))
    return [Tries(*row) for row in connection.execute(query)]


def learner_tries(
    connection: Connection, guild_id: int, lesson_id: str, learner_id: int
) -> list[Tries]:
    """One learner's results on each question, counting all their answers."""
    theirs = _class_answers(guild_id, lesson_id).where(answers.c.learner_id == learner_id)
    return [Tries(*row) for row in connection.execute(_tallies(theirs))]


def who_slipped(connection: Connection, guild_id: int, lesson_id: str) -> dict[str, str]:
    """For each stored mistake, the comma-separated ids of the learners who made it.

    Joining the ids in SQL saves reading thousands of rows. One stored mistake may name several
    slips: see `stored_mistakes.slips_in`.
    """
    learners = func.aggregate_strings(cast(answers.c.learner_id, Text), ",")
    query = _class_answers(guild_id, lesson_id, answers.c.mistake, learners)
    found = query.where(answers.c.mistake.is_not(None)).group_by(answers.c.mistake)
    return dict(map(tuple, connection.execute(found)))


def _standings(guild_id: int, lesson_id: str) -> _Query:
    theirs = and_(
        attempts.c.learner_id == members.c.learner_id,
        attempts.c.lesson_id == lesson_id,
        visible_in(guild_id),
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
            CHECKS.label("checks"),
            (PASSES > 0).label("earned"),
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
        .where(in_class, answers.c.lesson_id == lesson_id, visible_in(guild_id))
    )


def _of_class(guild_id: int) -> ColumnElement[bool]:
    return and_(members.c.guild_id == guild_id, ~members.c.teacher)


def visible_in(guild_id: int) -> ColumnElement[bool]:
    return func.coalesce(attempts.c.guild_id, guild_id) == guild_id
