"""What a learner has completed, and the restore codes that carry it to another account."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from bot.store.slots import fix_slots
from bot.store.tables import codes, completions, slots
from quizzes.lessons import Course, lesson_id_of
from quizzes.restore_codes import Code, new_handle

Kind = Literal["lesson", "step", "challenge"]


class Item(NamedTuple):
    kind: Kind
    id: str  # for a lesson, its `record_id`


@dataclass(frozen=True)
class Progress:
    earned: dict[Item, bool]  # every completed item; False if it only came from a restore code
    restored: set[Item]

    def done(self, kind: Literal["step", "challenge"]) -> set[str]:
        return {item.id for item in self.earned if item.kind == kind}

    def validated(self, course: Course) -> set[str]:
        """The ids of the lessons that are validated in the version that `course` offers."""
        return {lesson.id for lesson in course if Item("lesson", lesson.record_id) in self.earned}


class Restored(NamedTuple):
    carried: set[Item]
    added: set[Item]
    unknown_slots: int


def progress_of(connection: Connection, learner_id: int) -> Progress:
    rows = connection.execute(select(completions).filter_by(learner_id=learner_id)).all()
    return Progress(
        {Item(row.kind, row.item): row.earned for row in rows},
        {Item(row.kind, row.item) for row in rows if row.restored},
    )


def earn(connection: Connection, learner_id: int, item: Item, now: int) -> None:
    """Record the item as earned, even if a code had brought it. A second call changes nothing."""
    key = {"learner_id": learner_id, "kind": item.kind, "item": item.id}
    earned = connection.scalar(select(completions.c.earned).filter_by(**key))
    if earned is None:
        connection.execute(completions.insert(), key | {"earned": True, "completed_at": now})
        if item.kind == "lesson":
            fix_slots(connection, [item.id])
    elif not earned:
        connection.execute(
            completions.update().filter_by(**key).values(earned=True, completed_at=now)
        )


def earn_lesson(connection: Connection, learner_id: int, record_id: str, now: int) -> None:
    """Passing the author's version of a lesson validates the shipped one too. Not the reverse."""
    for earned in {record_id, lesson_id_of(record_id)}:
        earn(connection, learner_id, Item("lesson", earned), now)


def restore(connection: Connection, learner_id: int, code: Code, now: int) -> Restored | None:
    """Give the learner the code's lessons and its owner's progress. None for a replaced code."""
    owner = connection.execute(select(codes.c.learner_id).filter_by(handle=code.handle)).first()
    if owner is not None and owner.learner_id is None:
        return None
    lessons = connection.scalars(
        select(slots.c.lesson_id).where(slots.c.slot.in_(code.slots))
    ).all()
    fix_slots(connection, lessons)
    carried = {Item("lesson", lesson) for lesson in lessons}
    if owner is not None:
        carried.update(progress_of(connection, owner.learner_id).earned)
    added = carried.difference(progress_of(connection, learner_id).earned)
    shared = {"learner_id": learner_id, "earned": False, "restored": True, "completed_at": now}
    if added:
        rows = [shared | {"kind": item.kind, "item": item.id} for item in added]
        connection.execute(completions.insert(), rows)
    return Restored(carried, added, len(code.slots) - len(lessons))


def find_code(connection: Connection, learner_id: int) -> Code | None:
    """The learner's code. It uses the stored slots, so a broken lesson file cannot change it."""
    handle = find_handle(connection, learner_id)
    if handle is None:
        return None
    validated = select(completions.c.item).filter_by(learner_id=learner_id, kind="lesson")
    carried = select(slots.c.slot).where(slots.c.lesson_id.in_(validated))
    return Code(handle, frozenset(connection.scalars(carried)))


def ensure_code(connection: Connection, learner_id: int) -> Code:
    ensure_handle(connection, learner_id)
    code = find_code(connection, learner_id)
    assert code is not None
    return code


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


def revoke_handle(connection: Connection, handle: str) -> None:
    """Keep the handle with no owner, so that every code containing it is refused for good."""
    connection.execute(codes.delete().filter_by(handle=handle))
    connection.execute(codes.insert(), {"handle": handle, "learner_id": None})
