"""The lessons last loaded. The database keeps them, to serve while a lesson file is broken."""

import json
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from bot.store import slots, state
from quizzes.file_problems import Problem
from quizzes.lessons import SlotRecord
from quizzes.loading import NO_SLOTS, Loaded, load_course, load_folder


class InService(NamedTuple):
    slots: SlotRecord
    texts: dict[str, str]  # the author's files by name, as last loaded


NOTHING_IN_SERVICE = InService(NO_SLOTS, {})


class AtStart(NamedTuple):
    loaded: Loaded
    problems: list[Problem]
    outcome: str


def in_service(connection: Connection) -> InService:
    texts = state.get(connection, "lesson_files")
    return InService(slots.slot_record(connection), json.loads(texts or "{}"))


def put_in_service(connection: Connection, loaded: Loaded) -> None:
    offered = [*loaded.course.shipped, *loaded.course]
    slots.record_slots(connection, {lesson.record_id: lesson.code_slot for lesson in offered})
    state.put(connection, "lesson_files", json.dumps(loaded.texts))


def load_texts(texts: dict[str, str], record: SlotRecord) -> Loaded:
    """The course that a folder would give, if it held these files."""
    return load_course(sorted(map(Path, texts)), record, lambda path: texts[path.name])


def course_at_start(folder: Path, before: InService, overlay: Path | None = None) -> AtStart:
    """The course to start with: the folder's, if all of its files are sound.

    Otherwise it is the course as last loaded or, if there is none, the lessons that do load.
    """
    loaded = load_folder(folder, before.slots, overlay)
    problems, outcome = loaded.problems, "Until this is fixed, the lessons in service are"
    if problems and (texts := before.texts):
        loaded = load_texts(texts, before.slots)
        # This release may refuse a file that an earlier release accepted.
        problems = [*problems, *loaded.problems]
        outcome = "Until this is fixed, the lessons stay as they were last loaded"
    return AtStart(loaded, problems, f"{outcome}: {', '.join(it.id for it in loaded.course)}.")
