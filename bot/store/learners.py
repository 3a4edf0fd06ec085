"""A learner's language and classes, and the export or erasure of all their data."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, select, union

from bot.store.tables import inquiries, learners, members, metadata
from quizzes.wording import Language

# Every interaction runs these, and building a query costs more than running it.
_LANGUAGE = select(learners.c.language).filter_by(learner_id=bindparam("learner"))
_CLASSES = select(members).filter_by(learner_id=bindparam("learner"))


class Member(NamedTuple):
    display_name: str
    teacher: bool


@dataclass(frozen=True)
class Profile:
    language: Language | None = None
    classes: dict[int, Member] = field(default_factory=dict)  # by server id


def profile_of(connection: Connection, learner_id: int) -> Profile:
    language = connection.scalar(_LANGUAGE, {"learner": learner_id})
    classes = connection.execute(_CLASSES, {"learner": learner_id})
    return Profile(language, {it.guild_id: Member(it.display_name, it.teacher) for it in classes})


def enrol(connection: Connection, learner_id: int, guild_id: int, member: Member, now: int) -> bool:
    """Add the learner to a class, or update their name and role. True if they are new to it."""
    key = {"learner_id": learner_id, "guild_id": guild_id}
    if connection.execute(members.update().filter_by(**key), member._asdict()).rowcount:
        return False
    connection.execute(members.insert(), key | member._asdict() | {"joined_at": now})
    return True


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
        # A stored question includes its right answer, so the unanswered ones are left out.
        attempt["questions"] = attempt["questions"][: attempt["answered"]]
    return data


def erase(connection: Connection, learner_id: int) -> int:
    """Delete a learner's rows, and return how many. Replaced codes have no owner, and remain."""
    connection.execute(inquiries.update().filter_by(asker_id=learner_id).values(asker_id=None))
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
