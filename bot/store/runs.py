"""The recipes behind lab cards, which their buttons refer to by id."""

from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, select

from bot.runs.recipes import BeamRun, Draft, Recipe, Table, TextRun, UnfinishedText
from bot.store.expiry import KEPT_SECONDS
from bot.store.tables import runs
from engine import Settings

# A row does not store its class. The first of these fields that is set determines it.
_KINDS: dict[str, type[Recipe]] = {
    "paths": BeamRun,
    "origin": UnfinishedText,
    "tokens": TextRun,
    "made_up": Table,
    "show_logits": Table,
    "focus": Table,
}


class AuthorOnly(Exception):
    """The run holds more than its card showed, and the reader is not its author."""


def save_run(
    connection: Connection, run_id: int, learner_id: int, run: Recipe | Draft, now: int
) -> None:
    row = {"id": run_id, "learner_id": learner_id, "setup": _setup(run), "created_at": now}
    connection.execute(runs.insert(), row)


def find_run(
    connection: Connection, run_id: int, now: int, reader_id: int | None = None
) -> Recipe | Draft | None:
    """The stored run, or None if it has expired.

    Only its author gets its `hand_written` texts. A run marked `author_only` raises `AuthorOnly`
    for anyone else.
    """
    fresh = runs.c.created_at > now - KEPT_SECONDS
    row = connection.execute(select(runs).where(runs.c.id == run_id, fresh)).first()
    if row is None:
        return None
    if row.setup.get("author_only") and row.learner_id != reader_id:
        raise AuthorOnly
    stored = row.setup if row.learner_id == reader_id else row.setup | {"hand_written": []}
    if stored.get("refused"):
        return Draft(_recipe(stored), stored["refused"], stored.get("edited_message"))
    return _recipe(stored)


def author_of(connection: Connection, run_id: int) -> int | None:
    author: int | None = connection.scalar(select(runs.c.learner_id).filter_by(id=run_id))
    return author


def _setup(run: Recipe | Draft) -> dict[str, Any]:
    if isinstance(run, Draft):
        return _stored(run.recipe) | {"refused": run.refused, "edited_message": run.edited_message}
    return _stored(run)


def _stored(recipe: Recipe) -> dict[str, Any]:
    own = list(map(_stored, recipe.hand_written))
    return vars(recipe) | {"settings": vars(recipe.settings), "hand_written": own}


def _recipe(stored: dict[str, Any]) -> Recipe:
    kind = next((kind for name, kind in _KINDS.items() if stored.get(name)), Recipe)
    values = {it.name: stored[it.name] for it in fields(kind) if it.name in stored}
    values |= {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
    values["settings"] = Settings.from_stored(stored["settings"])
    values["hand_written"] = tuple(map(_recipe, stored.get("hand_written") or ()))
    return kind(**values)
