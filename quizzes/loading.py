"""Reading lesson files, and naming everything that is wrong with them."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from corpus.text import TextError, decode
from quizzes.lessons import Course, Lesson
from quizzes.questions import Question

SHIPPED = Path(__file__).parent / "lessons"
MAX_FILE_BYTES = 5_000_000

_Parsed = TypeVar("_Parsed", bound=BaseModel)
_CAUSES = {
    "extra_forbidden": "unknown key",
    "unexpected_keyword_argument": "unknown key",
    "missing": "this key is required",
    "string_pattern_mismatch": "use up to 40 lower-case letters, digits, - and _",
    "string_type": "expected text, in quotes",
    "tuple_type": "expected a list, in [ ]",
    "model_type": "expected a table, in { }",
}


class Problem(NamedTuple):
    file: Path
    question: str | None
    cause: str

    def __str__(self) -> str:
        where = f", question {self.question}" if self.question else ""
        return f"{self.file.name}{where}: {self.cause}"


class Loaded(NamedTuple):
    course: Course
    problems: list[Problem]


def lesson_files(folder: Path) -> list[Path]:
    """Notepad's `.toml.txt` counts. Editors' hidden and lock files do not."""
    found = (
        path for path in folder.glob("*") if path.name.lower().endswith((".toml", ".toml.txt"))
    )
    return sorted(path for path in found if not path.name.startswith((".", "~")))


def load_course(
    own_files: Sequence[Path] = (), fixed_slots: Mapping[str, int] | None = None
) -> Loaded:
    """The shipped lessons and the author's, but for those that have or require a problem."""
    problems: list[Problem] = []
    shipped = lesson_files(SHIPPED)
    lessons = {path: lesson for path in [*shipped, *own_files] if (lesson := _read(path, problems))}
    problems += [*_course_problems(lessons), *_slot_problems(lessons, fixed_slots or {})]
    faulty = problems
    while faulty:
        lessons = {path: it for path, it in lessons.items() if all(path != p.file for p in faulty)}
        faulty = list(_course_problems(lessons))
    ours = Course(lesson for path, lesson in lessons.items() if path in shipped)
    return Loaded(Course(lessons.values(), ours), problems)


def causes_of(invalid: ValidationError) -> list[str]:
    causes = []
    for error in invalid.errors():
        key = " ".join(f"#{p + 1}" if isinstance(p, int) else p for p in error["loc"])
        lines = _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, ")).splitlines()
        causes += [f"{key}: {line}" if key else line for line in lines]
    return causes


def _read(path: Path, problems: list[Problem]) -> Lesson | None:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise TextError(f"over {MAX_FILE_BYTES // 10**6} MB. Split it into several lessons.")
        table = tomllib.loads(decode(path.read_bytes()))
    except (OSError, ValueError, RecursionError) as error:
        kind = "not valid TOML: " if isinstance(error, tomllib.TOMLDecodeError) else ""
        hint = ". Text goes in straight quotes, and numbers take a dot" if kind else ""
        problems.append(
            Problem(path, None, f"{kind}{getattr(error, 'strerror', None) or error}{hint}")
        )
        return None
    entries = table.pop("questions", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        problems.append(Problem(path, None, "questions: start each one with [[questions]]"))
        entries = []
    # Each part is read apart, so that one fault does not hide the others.
    lesson = _validated(Lesson, table, path, None, problems)
    labels = [str(entry.get("id", f"#{place}")) for place, entry in enumerate(entries, 1)]
    parsed = [
        _validated(Question, entry, path, label, problems)
        for entry, label in zip(entries, labels, strict=True)
    ]
    problems += [Problem(path, it, "duplicate id") for it, n in Counter(labels).items() if n > 1]
    if lesson is None:
        return None
    lesson = lesson.model_copy(update={"questions": tuple(filter(None, parsed))})
    problems += _lesson_problems(path, lesson, unread=parsed.count(None))
    # As written, so that a question with another fault is looked at too.
    computed = [(it.id, dict(it)) for it in lesson.computed]
    for label, entry in [*zip(labels, entries, strict=True), *computed]:
        problems += [Problem(path, label, cause) for cause in _unknown_references(lesson, entry)]
    return lesson


def _validated(
    kind: type[_Parsed], table: Any, path: Path, question: str | None, problems: list[Problem]
) -> _Parsed | None:
    try:
        return kind.model_validate(table)
    except ValidationError as invalid:
        found = [Problem(path, question, cause) for cause in causes_of(invalid)]
        unknown = [error["loc"] for error in invalid.errors() if error["type"] == "extra_forbidden"]
    problems += found
    if len(unknown) < len(found):
        return None
    # Without its unknown keys, it goes on to the checks that they held back.
    for *parents, key in unknown:
        del reduce(getitem, parents, table)[key]
    return _validated(kind, table, path, question, problems)


def _lesson_problems(path: Path, lesson: Lesson, unread: int) -> Iterator[Problem]:
    if not (unread or lesson.computed or any(question.check for question in lesson.questions)):
        yield Problem(path, None, "it has no question for the check. Add one with [[questions]]")


def _unknown_references(lesson: Lesson, question: Mapping[str, Any]) -> Iterator[str]:
    skill, section = question.get("skill"), question.get("section")
    if isinstance(skill, str) and skill not in lesson.skills:
        yield f"skill {skill!r} is not under [skills]"
    if section is not None and str(section) not in map(str, lesson.sections):
        yield f"section {section} is not under [sections]"


def _course_problems(lessons: dict[Path, Lesson]) -> Iterator[Problem]:
    for key in ("id", "slot", "number"):
        first: dict[object, Path] = {}
        for path, lesson in lessons.items():
            value = getattr(lesson, key)
            if value is not None and first.setdefault(value, path) != path:
                yield Problem(path, None, f"duplicate {key} {value!r}: {first[value].name} has it")
    paths = {lesson.id: path for path, lesson in lessons.items()}
    for path, lesson in lessons.items():
        for unknown in sorted(set(lesson.requires) - set(paths)):
            yield Problem(path, None, f"requires {unknown!r}, but no readable lesson has that id")
    try:
        TopologicalSorter({lesson.id: lesson.requires for lesson in lessons.values()}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        yield Problem(paths[cycle[0]], None, f"prerequisite cycle: {' → '.join(cycle)}")


def _slot_problems(lessons: dict[Path, Lesson], fixed: Mapping[str, int]) -> Iterator[Problem]:
    holders = {slot: lesson_id for lesson_id, slot in fixed.items()}
    for path, lesson in lessons.items():
        slot, holder = fixed.get(lesson.id, lesson.slot), holders.get(lesson.slot, lesson.id)
        if slot != lesson.slot:
            yield Problem(path, None, f"slot: restore codes have this lesson in slot {slot}")
        elif holder != lesson.id:
            yield Problem(path, None, f"slot: restore codes use it for {holder!r}. Pick another")
