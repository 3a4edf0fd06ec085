"""What a server's teachers may see: their class, and its attempts made there or in DMs."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, case, func, select

from bot.store.tables import answers, attempts, completions, members

# This many failed checks, and no pass, is worth a teacher's attention.
STUCK_AFTER = 3


class Standing(NamedTuple):
    learner_id: int
    name: str
    started: bool
    checks: int  # finished ones
    earned: bool
    restored: bool
    answers: int
    right_answers: int
    last_attempt_at: int | None

    @property
    def stuck(self) -> bool:
        return self.checks >= STUCK_AFTER and not (self.earned or self.restored)


class FirstTries(NamedTuple):
    question_id: str
    skill: str | None
    tries: int
    right: int


def standings(connection: Connection, guild_id: int, lesson_id: str) -> list[Standing]:
    finished = and_(attempts.c.mode == "check", attempts.c.answered == attempts.c.length)
    theirs = and_(attempts.c.learner_id == members.c.learner_id, _visible(guild_id, lesson_id))
    restored = (
        select(completions.c.item)
        .filter_by(learner_id=members.c.learner_id, kind="lesson", item=lesson_id, earned=False)
        .exists()
    )
    query = (
        select(
            members.c.learner_id,
            members.c.display_name,
            func.count(attempts.c.id) > 0,
            func.count().filter(finished),
            func.count().filter(finished, attempts.c.score == attempts.c.length) > 0,
            restored,
            func.coalesce(func.sum(attempts.c.answered), 0),
            func.coalesce(func.sum(attempts.c.score), 0),
            func.max(attempts.c.started_at),
        )
        .outerjoin_from(members, attempts, theirs)
        .where(members.c.guild_id == guild_id, ~members.c.teacher)
        .group_by(members.c.learner_id, members.c.display_name)
    )
    return [Standing(*row) for row in connection.execute(query)]


def first_tries(connection: Connection, guild_id: int, lesson_id: str) -> list[FirstTries]:
    """Each learner's first answer to each question."""
    firsts = (
        select(func.min(answers.c.id))
        .select_from(answers.join(attempts))
        .where(_in_class(guild_id), _visible(guild_id, lesson_id))
        .group_by(answers.c.learner_id, answers.c.question_id)
    )
    query = (
        select(
            answers.c.question_id,
            answers.c.skill,
            func.count(),
            func.sum(case((answers.c.correct, 1), else_=0)),
        )
        .where(answers.c.id.in_(firsts.correlate(None)))
        .group_by(answers.c.question_id, answers.c.skill)
    )
    return [FirstTries(*row) for row in connection.execute(query)]


def mistakes(connection: Connection, guild_id: int, lesson_id: str) -> dict[str, int]:
    """How many learners have made each mistake, the commonest first."""
    learners = func.count(answers.c.learner_id.distinct())
    query = (
        select(answers.c.mistake, learners)
        .select_from(answers.join(attempts))
        .where(_in_class(guild_id), _visible(guild_id, lesson_id), answers.c.mistake.is_not(None))
        .group_by(answers.c.mistake)
        .order_by(learners.desc(), answers.c.mistake)
    )
    return dict(connection.execute(query).all())


def _in_class(guild_id: int) -> ColumnElement[bool]:
    return answers.c.learner_id.in_(
        select(members.c.learner_id).filter_by(guild_id=guild_id, teacher=False)
    )


def _visible(guild_id: int, lesson_id: str) -> ColumnElement[bool]:
    here_or_dm = func.coalesce(attempts.c.guild_id, guild_id) == guild_id
    return and_(attempts.c.lesson_id == lesson_id, here_or_dm)
