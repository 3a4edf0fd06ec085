"""Named values that the bot keeps from one start to the next."""

from typing import Literal

from sqlalchemy import Connection, select

from bot.store.tables import state

Name = Literal["key_fingerprint", "synced_commands", "lesson_files", "erasures_applied", "residue"]


def get(connection: Connection, name: Name) -> str | None:
    return connection.execute(select(state.c.value).filter_by(name=name)).scalar_one_or_none()


def put(connection: Connection, name: Name, value: str) -> None:
    connection.execute(state.delete().filter_by(name=name))
    connection.execute(state.insert(), {"name": name, "value": value})
