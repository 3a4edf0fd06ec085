"""What a server's teachers may see: their class, and its attempts made there or in DMs."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, case, func, select

from bot.store.tables import answers, attempts, completions, members

# This many failed checks, and no pass, is worth a teacher's attention.
STUCK_AFTER = 3


State = Literal["earned", "stuck", "restored", "started", "none"]


class Standing(NamedTuple):
    learner_id: int
    name: str
    started: bool
    checks: int  # finished ones
    earned: bool
    restored: bool
    answers: int  # in checks
    right_answers: int
    last_check_at: int | None
    practice_answers: int
    right_practice_answers: int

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


class FirstTries(NamedTuple):
    question_id: str
    skill: str | None  # one that it was asked under
    tries: int
    right: int


def standings(connection: Connection, guild_id: int, lesson_id: str) -> list[Standing]:
    is_check = attempts.c.mode == "check"
    finished = and_(is_check, attempts.c.answered == attempts.c.length)
    theirs = and_(attempts.c.learner_id == members.c.learner_id, _visible(guild_id, lesson_id))
    restored = (
        select(completions.c.item)
        .filter_by(learner_id=members.c.learner_id, kind="lesson", item=lesson_id, restored=True)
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
            func.coalesce(func.sum(attempts.c.answered).filter(is_check), 0),
            func.coalesce(func.sum(attempts.c.score).filter(is_check), 0),
            func.max(attempts.c.started_at).filter(is_check),
            func.coalesce(func.sum(attempts.c.answered).filter(~is_check), 0),
            func.coalesce(func.sum(attempts.c.score).filter(~is_check), 0),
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
            func.max(answers.c.skill),
            func.count(),
            func.sum(case((answers.c.correct, 1), else_=0)),
        )
        .where(answers.c.id.in_(firsts.correlate(None)))
        .group_by(answers.c.question_id)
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
