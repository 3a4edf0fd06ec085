"""Who is owed a pass role, and the outcome of each attempt to grant it."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from bot.store.tables import DAY, completions, members, role_grants

Failure = Literal["permission", "hierarchy", "absent", "outage"]

RETRY_SECONDS = 300


def owed(
    connection: Connection, guild_id: int, lesson_id: str, role_id: int, now: int, only: int | None
) -> list[int]:
    """The members who passed the lesson and do not have its role yet.

    With `only`, just that learner is considered, however recently a try failed.
    """
    grant = and_(role_grants.c.learner_id == members.c.learner_id, role_grants.c.role_id == role_id)
    query = (
        select(members.c.learner_id)
        .join(completions, completions.c.learner_id == members.c.learner_id)
        .outerjoin(role_grants, grant)
        .where(members.c.guild_id == guild_id, completions.c.earned)
        .where(completions.c.kind == "lesson", completions.c.item == lesson_id)
    )
    failed: ColumnElement[bool] = role_grants.c.failure.is_not(None)
    if only is not None:
        query = query.where(members.c.learner_id == only)
    else:
        # Granting a role to someone who left the server always fails, so it is tried once a day.
        tried_lately = role_grants.c.tried_at.between(now - DAY + 1, now)
        rested = or_(role_grants.c.failure != "absent", ~tried_lately)
        failed = and_(failed, rested)
    return list(connection.scalars(query.where(or_(role_grants.c.tried_at.is_(None), failed))))


def record(
    connection: Connection,
    learner_ids: Collection[int],
    role_id: int,
    failure: Failure | None,
    now: int,
) -> None:
    for learner_id in learner_ids:
        key = {"learner_id": learner_id, "role_id": role_id}
        connection.execute(role_grants.delete().filter_by(**key))
        # Someone who erased their data in the meantime gets no new row.
        if connection.scalar(select(members.c.guild_id).filter_by(learner_id=learner_id).limit(1)):
            connection.execute(role_grants.insert(), key | {"failure": failure, "tried_at": now})


def failures(connection: Connection, role_id: int) -> dict[Failure, int]:
    query = (
        select(role_grants.c.failure, func.count())
        .where(role_grants.c.role_id == role_id, role_grants.c.failure.is_not(None))
        .group_by(role_grants.c.failure)
    )
    return dict(connection.execute(query).all())
