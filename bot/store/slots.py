"""Which lesson each slot (a bit in a restore code) stands for."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from bot.store.tables import completions, slots
from quizzes.lessons import SlotRecord


def slot_record(connection: Connection) -> SlotRecord:
    rows = connection.execute(select(slots)).all()
    return SlotRecord(
        {row.lesson_id: row.slot for row in rows}, {row.lesson_id for row in rows if row.fixed}
    )


def record_slots(connection: Connection, by_lesson: Mapping[str, int]) -> None:
    replaced = slots.c.slot.in_(by_lesson.values()) | slots.c.lesson_id.in_(by_lesson)
    connection.execute(slots.delete().where(replaced, ~slots.c.fixed))
    for lesson_id in by_lesson.keys() - slot_record(connection).slots.keys():
        # Someone may have passed the lesson while it had no slot, by finishing an open attempt.
        passed = select(completions.c.item).filter_by(kind="lesson", item=lesson_id).limit(1)
        fixed = connection.scalar(passed) is not None
        row = {"lesson_id": lesson_id, "slot": by_lesson[lesson_id], "fixed": fixed}
        connection.execute(slots.insert(), row)


def fix_slots(connection: Connection, lesson_ids: Collection[str]) -> None:
    """Make these lessons' slots permanent, because a restore code may now contain them."""
    unfixed = slots.c.lesson_id.in_(lesson_ids) & ~slots.c.fixed
    connection.execute(slots.update().where(unfixed).values(fixed=True))


def keep_slots(connection: Connection, fixed: Mapping[str, int]) -> None:
    """Give a restored database the slots that were fixed after its backup was made."""
    record = slot_record(connection)
    taken = {record.slots[lesson_id] for lesson_id in record.fixed}
    record_slots(connection, {it: slot for it, slot in fixed.items() if slot not in taken})
    fix_slots(connection, fixed)
