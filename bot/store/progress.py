"""What a learner has completed, and the codes that carry it elsewhere."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from bot.store.tables import codes, completions
from quizzes.codes import new_handle

Kind = Literal["lesson", "step", "challenge"]


class Item(NamedTuple):
    kind: Kind
    id: str


@dataclass(frozen=True)
class Progress:
    earned: dict[Item, bool]  # False for what was restored

    def done(self, kind: Kind) -> set[str]:
        return {item.id for item in self.earned if item.kind == kind}


def progress_of(connection: Connection, learner_id: int) -> Progress:
    query = select(*completions.c["kind", "item", "earned"]).filter_by(learner_id=learner_id)
    return Progress({Item(kind, item): earned for kind, item, earned in connection.execute(query)})


def earn(connection: Connection, learner_id: int, item: Item, now: int) -> None:
    """Earning what was only restored upgrades it. Earning it twice changes nothing."""
    key = {"learner_id": learner_id, "kind": item.kind, "item": item.id}
    earned = connection.scalar(select(completions.c.earned).filter_by(**key))
    if earned is None:
        connection.execute(completions.insert(), key | {"earned": True, "completed_at": now})
    elif not earned:
        connection.execute(
            completions.update().filter_by(**key).values(earned=True, completed_at=now)
        )


def restore(
    connection: Connection, learner_id: int, handle: str, lessons: Collection[str], now: int
) -> set[Item] | None:
    """Add the code's `lessons` and all that its owner has completed since.

    Returns what is new to this learner, or None if the code was replaced.
    """
    code = connection.execute(select(codes.c.learner_id).filter_by(handle=handle)).first()
    if code is not None and code.learner_id is None:
        return None
    items = {Item("lesson", lesson) for lesson in lessons}
    if code is not None:
        items.update(progress_of(connection, code.learner_id).earned)
    items.difference_update(progress_of(connection, learner_id).earned)
    shared = {"learner_id": learner_id, "earned": False, "completed_at": now}
    if items:
        rows = [shared | {"kind": item.kind, "item": item.id} for item in items]
        connection.execute(completions.insert(), rows)
    return items


def find_handle(connection: Connection, learner_id: int) -> str | None:
    query = select(codes.c.handle).filter_by(learner_id=learner_id)
    return connection.execute(query).scalar_one_or_none()


def ensure_handle(connection: Connection, learner_id: int) -> str:
    if existing := find_handle(connection, learner_id):
        return existing
    handle = new_handle()
    while connection.scalar(select(codes.c.handle).filter_by(handle=handle)):
        handle = new_handle()
    connection.execute(codes.insert(), {"handle": handle, "learner_id": learner_id})
    return handle


def replace_handle(connection: Connection, learner_id: int, handle: str) -> None:
    """Naming the handle makes a double tap replace it once."""
    connection.execute(
        codes.update().filter_by(learner_id=learner_id, handle=handle).values(learner_id=None)
    )
