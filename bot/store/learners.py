"""A learner's language and classes, and all of their data at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, select, union

from bot.store.tables import learners, members, metadata
from quizzes.wording import Language

# Every interaction runs these, and building a query costs more than running it.
_LANGUAGE = select(learners.c.language).filter_by(learner_id=bindparam("learner"))
_CLASSES = select(members).where(members.c.learner_id.in_(bindparam("learners", expanding=True)))


class Member(NamedTuple):
    display_name: str
    teacher: bool


@dataclass(frozen=True)
class Profile:
    language: Language | None = None
    classes: dict[int, Member] = field(default_factory=dict)  # by server


class Enrolment(NamedTuple):
    learner_id: int
    guild_id: int
    member: Member
    now: int


def profile_of(connection: Connection, learner_id: int) -> Profile:
    language = connection.scalar(_LANGUAGE, {"learner": learner_id})
    classes = connection.execute(_CLASSES, {"learners": [learner_id]})
    return Profile(language, {it.guild_id: Member(it.display_name, it.teacher) for it in classes})


def enrol(connection: Connection, enrolments: Sequence[Enrolment]) -> list[bool]:
    """For each, True if the learner is new to that class."""
    found = connection.execute(_CLASSES, {"learners": [it.learner_id for it in enrolments]})
    known = {(row.learner_id, row.guild_id) for row in found}
    joined, newcomers, renamed = [], [], []
    for learner_id, guild_id, member, now in enrolments:
        key = {"learner_id": learner_id, "guild_id": guild_id}
        joined.append((learner_id, guild_id) not in known)
        known.add((learner_id, guild_id))
        if joined[-1]:
            newcomers.append(key | member._asdict() | {"joined_at": now})
        else:
            renamed.append(members.update().filter_by(**key).values(member._asdict()))
    if newcomers:
        connection.execute(members.insert(), newcomers)
    for update in renamed:
        connection.execute(update)
    return joined


def set_language(connection: Connection, learner_id: int, language: Language) -> None:
    connection.execute(learners.delete().filter_by(learner_id=learner_id))
    connection.execute(learners.insert().values(learner_id=learner_id, language=language))


def export(connection: Connection, learner_id: int) -> dict[str, list[dict[str, Any]]]:
    data = {
        table.name: [
            {name: _readable(name, value) for name, value in row.items()}
            for row in connection.execute(select(table).filter_by(learner_id=learner_id)).mappings()
        ]
        for table in _personal_tables()
    }
    for attempt in data["attempts"]:
        # A question that is still to be answered holds its own key.
        attempt["questions"] = attempt["questions"][: attempt["answered"]]
    return data


def erase(connection: Connection, learner_id: int) -> int:
    """The number of rows removed. A replaced code has no owner, so it stays refused."""
    return sum(
        connection.execute(table.delete().filter_by(learner_id=learner_id)).rowcount
        for table in reversed(_personal_tables())
    )


def everyone(connection: Connection) -> list[int]:
    ids = union(*(select(table.c.learner_id) for table in _personal_tables()))
    return [learner_id for learner_id in connection.scalars(ids) if learner_id is not None]


def _personal_tables() -> list[Table]:
    return [table for table in metadata.sorted_tables if "learner_id" in table.c]


def _readable(column: str, value: Any) -> Any:
    if isinstance(value, int) and column.endswith("_at"):
        return datetime.fromtimestamp(value, UTC).isoformat()
    # Ids are too long for the numbers of most JSON readers.
    return str(value) if isinstance(value, int) and column.split("_")[-1] == "id" else value
