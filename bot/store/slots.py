"""Which lesson each place in a restore code stands for."""

from collections.abc import Mapping

from sqlalchemy import Connection, exists, select

from bot.store.tables import completions, slots


def fixed_slots(connection: Connection) -> dict[str, int]:
    """Once someone has completed a lesson, codes carry its slot, so it can no longer move."""
    in_codes = exists().where(
        completions.c.kind == "lesson", completions.c.item == slots.c.lesson_id
    )
    return {row.lesson_id: row.slot for row in connection.execute(select(slots).where(in_codes))}


def record_slots(connection: Connection, by_lesson: Mapping[str, int]) -> None:
    replaced = slots.c.slot.in_(by_lesson.values()) | slots.c.lesson_id.in_(by_lesson)
    connection.execute(slots.delete().where(replaced))
    connection.execute(
        slots.insert(), [{"lesson_id": it, "slot": slot} for it, slot in by_lesson.items()]
    )
