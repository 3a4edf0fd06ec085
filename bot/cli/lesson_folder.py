"""Finding a lesson's place among the author's files, and writing it there."""

import asyncio
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from os.path import realpath
from pathlib import Path

from bot.config import Config, demo_config
from bot.errors import OperatorError
from bot.runtime.files import write_whole
from bot.store.inspection import in_service_if_any
from quizzes.lesson_identity import claim_of
from quizzes.lessons import SLOTS
from quizzes.loading import NO_SLOTS, SHIPPED_LESSONS, Loaded, lesson_files, load_course, read_file

# Imported lessons take slots from here on, leaving the low ones to match lesson numbers.
_FIRST_IMPORT_SLOT = 50


class LessonFolder:
    """The author's lessons folder. The bot and the demo both read it, but record slots apart."""

    def __init__(self, config: Config) -> None:
        self._config, self._demo, self.path = config, demo_config(config), config.lessons_dir
        self.files = lesson_files(self.path)
        self._record = asyncio.run(in_service_if_any(config)).slots
        self._demo_record = NO_SLOTS
        with suppress(OperatorError):  # a broken demo database must not block a lesson
            self._demo_record = asyncio.run(in_service_if_any(self._demo)).slots

    def create(self) -> None:
        if self.path.is_relative_to(self._config.data_dir):
            self._config.make_data_dir()  # private, which `parents=True` would not make it
        self.path.mkdir(parents=True, exist_ok=True)

    def file_for(self, lesson_id: str) -> Path:
        """The file that holds this lesson, or else the path that a new one would get."""
        files = (path for path in self.files if claim_of(path).lesson_id == lesson_id)
        return next(files, self.path / f"{lesson_id}.toml")

    def own_path(self, path: Path) -> Path | None:
        """The folder's own path for `path`, following symbolic links. None if it is not in it."""
        if path.parent.resolve() == self.path.resolve():
            return self.path / path.name
        return next((it for it in self.files if realpath(it) == realpath(path)), None)

    def knows(self, lesson_id: str) -> bool:
        """Whether a lesson has this id, or had it when a learner passed that lesson."""
        in_files = (claim_of(path).lesson_id for path in self.files)
        return lesson_id in {*SHIPPED_LESSONS, *in_files, *self._record.fixed}

    def slot_for(self, lesson_id: str, also_in: Path | None) -> int:
        """The lesson's slot if it has one, or else a slot that is free here and in `also_in`."""
        files = [*(lesson_files(also_in) if also_in else []), *self.files]
        claims = map(claim_of, [*files, *SHIPPED_LESSONS.values()])
        held = [(claim.lesson_id, claim.slot) for claim in claims]
        held += [*self._demo_record.slots.items(), *self._record.slots.items()]
        own = [slot for holder, slot in held if holder == lesson_id and slot is not None]
        free = sorted(set(range(SLOTS)) - {slot for _, slot in held})
        if not own and not free:
            raise OperatorError(f"all {SLOTS} slots are taken.")
        return own[-1] if own else min(free, key=lambda it: it < _FIRST_IMPORT_SLOT)

    def load(self, files: Sequence[Path], read: Callable[[Path], str] = read_file) -> Loaded:
        """Load `files` as the bot would, adding any problem that only the demo would have."""
        loaded = load_course(files, self._record, read)
        if self._demo_record.fixed:
            way_out = f"(in the demo only: delete {self._demo.data_dir} to start it afresh)"
            in_demo = load_course(files, self._demo_record, read).problems
            new = [problem for problem in in_demo if problem not in loaded.problems]
            loaded.problems.extend(it._replace(cause=f"{it.cause} {way_out}") for it in new)
        return loaded

    def refuse_clashes(self, path: Path, text: str) -> None:
        """Refuse a `text` for `path` that adds a problem, as `/course reload` would fail."""
        others = [it for it in self.files if it != path]
        before = self.load(others).problems
        after = self.load([*others, path], lambda it: text if it == path else read_file(it))
        if new := [str(problem) for problem in after.problems if problem not in before]:
            raise OperatorError("\n".join(["nothing was written, as it would not load:", *new]))


def write_lesson(path: Path, text: str) -> None:
    """Write atomically, as the bot may be reading the folder. Symbolic links are followed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(Path(realpath(path)), text.encode())


def set_aside(path: Path) -> Path:
    """Copy the file to the first free `NAME.1.bak`, `NAME.2.bak`…, and return that path."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not name.exists())
    shutil.copy(path, copy)
    return copy
