"""How well /ask serves a class, for its teachers. Nothing here holds a learner's words."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select

from bot.store.expiry import KEPT_SECONDS
from bot.store.tables import members, opened_answers, random_id, searches

_IN_A_DM = 0


class Usage(NamedTuple):
    asked: int
    unsure: int
    # The number of people who opened or rejected each answer, by answer id, highest first.
    opened: dict[str, int]
    rejected: dict[str, int]


def note_search(
    connection: Connection, learner_id: int, guild_id: int | None, confident: bool, now: int
) -> None:
    row = {"id": random_id(), "learner_id": learner_id, "guild_id": guild_id or _IN_A_DM}
    connection.execute(searches.insert(), row | {"confident": confident, "asked_at": now})


def note_opened(
    connection: Connection,
    learner_id: int,
    guild_id: int | None,
    answer_id: str,
    now: int,
    *,
    rejected: bool = False,
) -> None:
    """Record that a learner opened or rejected an answer. Opening it again keeps the rejection."""
    key = {"learner_id": learner_id, "guild_id": guild_id or _IN_A_DM, "answer": answer_id}
    if not rejected and connection.scalar(select(opened_answers.c.rejected).filter_by(**key)):
        return
    connection.execute(opened_answers.delete().filter_by(**key))
    connection.execute(opened_answers.insert(), key | {"opened_at": now, "rejected": rejected})


def of_class(connection: Connection, guild_id: int, now: int) -> Usage:
    """The use of /ask by a server's learners, in that server or in a DM."""
    learners = select(members.c.learner_id).filter_by(guild_id=guild_id, teacher=False)

    def in_class(table: Table) -> ColumnElement[bool]:
        return table.c.learner_id.in_(learners) & table.c.guild_id.in_([guild_id, _IN_A_DM])

    def people_by_answer(rejected: bool) -> dict[str, int]:
        opened = opened_answers.c
        people = func.count(opened.learner_id.distinct())
        query = (
            select(opened.answer, people)
            .where(in_class(opened_answers), opened.rejected == rejected)
            .where(opened.opened_at > now - KEPT_SECONDS)
            .group_by(opened.answer)
            .order_by(people.desc(), opened.answer)
        )
        return dict(connection.execute(query).all())

    counts = select(func.count(), func.count().filter(~searches.c.confident))
    recent = counts.where(in_class(searches), searches.c.asked_at > now - KEPT_SECONDS)
    asked, unsure = connection.execute(recent).one()
    return Usage(asked, unsure, people_by_answer(False), people_by_answer(True))
