"""Finding a lesson's place among the author's files, and writing it there."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.config import Config
from bot.errors import OperatorError
from bot.store.inspection import in_service_if_any
from corpus.text import TextError
from quizzes.lessons import SLOTS
from quizzes.loading import SHIPPED_LESSONS, lesson_files, load_course, read_file

# Far from the course's own numbers, which make natural slots for its lessons.
_FIRST_IMPORT_SLOT = 50
_ID = re.compile(r"""^\s*id\s*=\s*["']([^"']+)""", re.MULTILINE)
_SLOT = re.compile(r"^\s*slot\s*=\s*(\d{1,3})", re.MULTILINE)


class Claim(NamedTuple):
    """The id and slot that a file asks for. A file that is broken today still holds them."""

    path: Path
    lesson_id: str | None
    slot: int | None


class LessonFolder:
    def __init__(self, config: Config) -> None:
        self._config, self.path = config, config.lessons_dir
        self.record = asyncio.run(in_service_if_any(config)).slots

    def create(self) -> None:
        if self.path.is_relative_to(self._config.data_dir):
            self._config.make_data_dir()  # as a mere parent, it would be open to every account
        self.path.mkdir(parents=True, exist_ok=True)

    def file_for(self, lesson_id: str) -> Path:
        """The file that has this lesson, else the one that it would get."""
        files = (it.path for it in claims(lesson_files(self.path)) if it.lesson_id == lesson_id)
        return next(files, self.path / f"{lesson_id}.toml")

    def slot_for(self, lesson_id: str, also_in: Path | None) -> int:
        """Its own if it has one, else one that no lesson has, here or in the folder `also_in`."""
        files = [*(lesson_files(also_in) if also_in else []), *lesson_files(self.path)]
        held = [(it.lesson_id, it.slot) for it in claims([*files, *SHIPPED_LESSONS.values()])]
        held += self.record.slots.items()
        own = [slot for holder, slot in held if holder == lesson_id and slot is not None]
        free = sorted(set(range(SLOTS)) - {slot for _, slot in held})
        if not own and not free:
            raise OperatorError(f"all {SLOTS} slots are taken.")
        return own[-1] if own else min(free, key=lambda it: it < _FIRST_IMPORT_SLOT)

    def refuse_clashes(self, path: Path, text: str) -> None:
        """A file that does not load would stop every `/course reload`."""
        others = [it for it in lesson_files(self.path) if it != path]
        before = load_course(others, self.record).problems
        after = load_course(
            [*others, path], self.record, lambda it: text if it == path else read_file(it)
        ).problems
        if new := [str(problem) for problem in after if problem not in before]:
            raise OperatorError("\n".join(["nothing was written, as it would not load:", *new]))


def claims(files: Iterable[Path]) -> list[Claim]:
    found = []
    for path in files:
        with suppress(OSError, TextError):
            top = re.split(r"(?m)^\s*\[\[", read_file(path), maxsplit=1)[0]
            lesson_id, slot = _ID.search(top), _SLOT.search(top)
            found.append(
                Claim(path, lesson_id[1] if lesson_id else None, int(slot[1]) if slot else None)
            )
    return found


def write_whole(path: Path, text: str) -> None:
    """The bot may be reading the folder, and must not meet half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_text(text, "utf-8")
    unfinished.replace(path)


def set_aside(path: Path) -> Path:
    """Copy a file under a name that is not a lesson's, and that no earlier copy has."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not name.exists())
    copy.write_bytes(path.read_bytes())
    return copy
