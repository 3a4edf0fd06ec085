"""Reading lesson files, and naming everything that is wrong with them."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from corpus.text import TextError, decode
from quizzes.lessons import Course, Lesson, SlotRecord
from quizzes.questions import Question
from quizzes.shipped import SHIPPED

MAX_FILE_BYTES = 5_000_000
SHIPPED_LESSONS = {"09": SHIPPED / "09" / "lesson.toml", "09-bonus": SHIPPED / "09" / "bonus.toml"}

NO_SLOTS = SlotRecord({}, ())

# tomllib's memory grows with the square of a dotted key's length. Ours have three parts at most.
_LONG_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){16}""",
    re.MULTILINE,
)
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
    texts: dict[str, str]  # of the author's files that are in the course, by name


def lesson_files(folder: Path) -> list[Path]:
    """Notepad's `.toml.txt` counts. Editors' hidden and lock files do not."""
    found = (
        path for path in folder.glob("*") if path.name.lower().endswith((".toml", ".toml.txt"))
    )
    return sorted(path for path in found if not path.name.startswith((".", "~")))


def read_file(path: Path) -> str:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise TextError(f"over {MAX_FILE_BYTES // 10**6} MB. Split it into several lessons.")
    return decode(path.read_bytes())


def load_course(
    own_files: Sequence[Path] = (),
    record: SlotRecord = NO_SLOTS,
    read: Callable[[Path], str] = read_file,
) -> Loaded:
    """The shipped lessons and the author's, but for those that have or require a problem."""
    problems: list[Problem] = []
    shipped = list(SHIPPED_LESSONS.values())
    texts, lessons = {}, {}
    for path in [*shipped, *own_files]:
        try:
            texts[path] = read_file(path) if path in shipped else read(path)
            table = _parsed(texts[path])
        except (OSError, ValueError) as error:
            problems.append(Problem(path, None, getattr(error, "strerror", None) or str(error)))
        else:
            if lesson := _lesson(path, table, problems):
                lessons[path] = lesson

    def precedence(path: Path) -> tuple[bool, bool, int]:
        """In a clash the newcomer is at fault, or else the copy, whose name is the longer."""
        is_new = record.slots.get(lessons[path].id) != lessons[path].slot
        return path not in shipped, is_new, len(path.name)

    lessons = {path: lessons[path] for path in sorted(lessons, key=precedence)}
    problems += [*_course_problems(lessons), *_slot_problems(lessons, record)]
    faulty = problems
    while faulty:
        lessons = {path: it for path, it in lessons.items() if all(path != p.file for p in faulty)}
        faulty = list(_course_problems(lessons))
        problems = [*problems, *faulty]
    ours = Course(lesson for path, lesson in lessons.items() if path in shipped)
    own_texts = {path.name: texts[path] for path in lessons if path not in shipped}
    return Loaded(Course(lessons.values(), ours), problems, own_texts)


def causes_of(invalid: ValidationError) -> list[str]:
    causes = []
    for error in invalid.errors():
        key = " ".join(f"#{p + 1}" if isinstance(p, int) else p for p in error["loc"])
        lines = _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, ")).splitlines()
        causes += [f"{key}: {line}" if key else line for line in lines]
    return causes


def _parsed(text: str) -> dict[str, Any]:
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.end()) + 1
        raise TextError(f"line {line}: this key has too many dots. Write it as in `text.fr`")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TextError("brackets are nested too deeply. Remove the extra [ or {") from None
    except tomllib.TOMLDecodeError as error:
        raise TextError(
            f"not valid TOML: {error}. Text goes in straight quotes, and numbers take a dot"
        ) from None


def _lesson(path: Path, table: dict[str, Any], problems: list[Problem]) -> Lesson | None:
    entries = table.pop("questions", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        problems.append(Problem(path, None, "questions: start each one with [[questions]]"))
        entries = []
    # Each part is read apart, so that one fault does not hide the others.
    lesson = _validated(Lesson, table, path, None, problems)
    labels = [_label(entry.get("id"), place) for place, entry in enumerate(entries, 1)]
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


def _label(question_id: object, place: int) -> str:
    return question_id[:60] if isinstance(question_id, str) else f"#{place}"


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
    if isinstance(section, int | str) and str(section) not in map(str, lesson.sections):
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
            yield Problem(path, None, f"requires {unknown!r}, but no sound lesson has that id")
    try:
        TopologicalSorter({lesson.id: lesson.requires for lesson in lessons.values()}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        yield Problem(paths[cycle[0]], None, f"prerequisite cycle: {' → '.join(cycle)}")


def _slot_problems(lessons: dict[Path, Lesson], record: SlotRecord) -> Iterator[Problem]:
    fixed = {lesson_id: record.slots[lesson_id] for lesson_id in record.fixed}
    holders = {slot: lesson_id for lesson_id, slot in fixed.items()}
    for path, lesson in lessons.items():
        slot, holder = fixed.get(lesson.id, lesson.slot), holders.get(lesson.slot, lesson.id)
        if slot != lesson.slot:
            yield Problem(path, None, f"slot: restore codes have this lesson in slot {slot}")
        elif holder != lesson.id:
            yield Problem(path, None, f"slot: restore codes use it for {holder!r}. Pick another")
