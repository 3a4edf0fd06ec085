"""What the bot remembers of itself from one start to the next."""

from typing import Literal

from sqlalchemy import Connection, select

from bot.store.tables import facts

Name = Literal[
    "key_fingerprint", "synced_commands", "lesson_files", "tidied_at", "erasures_applied", "residue"
]


def recall(connection: Connection, name: Name) -> str | None:
    return connection.execute(select(facts.c.value).filter_by(name=name)).scalar_one_or_none()


def remember(connection: Connection, name: Name, value: str) -> None:
    connection.execute(facts.delete().filter_by(name=name))
    connection.execute(facts.insert(), {"name": name, "value": value})
