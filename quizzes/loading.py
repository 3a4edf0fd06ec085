"""Reading lesson files, and naming everything that is wrong with them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from corpus.text import TextError, decode
from quizzes.lessons import LAB_LESSON, Course, Lesson, SlotRecord
from quizzes.questions import Question
from quizzes.shipped import SHIPPED
from quizzes.toml_errors import parse_toml

MAX_FILE_BYTES = 5_000_000
SHIPPED_LESSONS = {"09": SHIPPED / "09" / "lesson.toml", "09-bonus": SHIPPED / "09" / "bonus.toml"}

NO_SLOTS = SlotRecord({}, ())

# What a lesson keeps of the shipped one that it replaces, unless it says otherwise.
_INHERITED = {"number", "channel", "channel_optional"}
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
    """What the lesson files give."""

    course: Course
    problems: list[Problem]
    texts: dict[str, str]  # of the author's files that are in the course, by name

    @property
    def previewable(self) -> Course:
        """Every lesson whose own file is sound, even if it requires one that is broken."""
        lessons = {lesson.id: lesson for lesson in self.course}
        for lesson in self.course.held_back:
            if lessons.get(lesson.id) is self.course.shipped.get(lesson.id):
                lessons[lesson.id] = lesson
        return Course(lessons.values(), self.course.shipped)


def shipped_text(lesson_id: str = LAB_LESSON) -> str:
    """The file of a shipped lesson, for an author to start from."""
    return read_file(SHIPPED_LESSONS[lesson_id])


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
    """The shipped lessons and the author's, but for those that have or require a problem.

    A sound file with the id of a shipped lesson takes its place.
    """
    problems: list[Problem] = []
    shipped, _ = _read_lessons(SHIPPED_LESSONS.values(), read_file, Course(()), problems)
    shipped_course = Course(shipped.values())
    own, texts = _read_lessons(own_files, read, shipped_course, problems)
    sound = _without(own, problems)

    def precedence(path: Path) -> tuple[bool, bool, int]:
        """In a clash the newcomer is at fault, or else the copy, whose name is the longer."""
        lesson = own[path]
        is_new = record.slots.get(lesson.id) != lesson.slot
        return lesson.id not in SHIPPED_LESSONS, is_new, len(path.name)

    def with_shipped(own: dict[Path, Lesson]) -> dict[Path, Lesson]:
        replaced = {lesson.id for lesson in own.values()}
        return {path: it for path, it in shipped.items() if it.id not in replaced} | own

    own = {path: own[path] for path in sorted(own, key=precedence)}
    problems += [*_course_problems(with_shipped(own)), *_slot_problems(with_shipped(own), record)]
    # Leaving a lesson out may leave another without the one that it requires.
    while (remaining := _without(own, problems)) != own:
        own = remaining
        problems += _course_problems(with_shipped(own))
    held_back = [lesson for path, lesson in sound.items() if path not in own]
    course = Course(with_shipped(own).values(), shipped_course, held_back)
    return Loaded(course, problems, {path.name: texts[path] for path in own})


def _read_lessons(
    files: Iterable[Path], read: Callable[[Path], str], shipped: Course, problems: list[Problem]
) -> tuple[dict[Path, Lesson], dict[Path, str]]:
    lessons, texts = {}, {}
    for path in files:
        try:
            texts[path] = read(path)
            table = parse_toml(texts[path])
        except (OSError, ValueError) as error:
            problems.append(Problem(path, None, getattr(error, "strerror", None) or str(error)))
            continue
        if replaced := next((it for it in shipped if it.id == table.get("id")), None):
            if table.get("slot", replaced.slot) != replaced.slot:
                cause = (
                    f"slot: restore codes have lesson {replaced.id} in slot {replaced.slot}. "
                    f"Write slot = {replaced.slot}, or leave it out"
                )
                problems.append(Problem(path, None, cause))
            table = replaced.model_dump(include=_INHERITED) | table | {"slot": replaced.slot}
        if lesson := _lesson(path, table, problems):
            lessons[path] = lesson
    return lessons, texts


def _without(lessons: dict[Path, Lesson], problems: Iterable[Problem]) -> dict[Path, Lesson]:
    faulty = {problem.file for problem in problems}
    return {path: lesson for path, lesson in lessons.items() if path not in faulty}


def causes_of(invalid: ValidationError) -> list[str]:
    causes = []
    for error in invalid.errors():
        key = " ".join(f"#{p + 1}" if isinstance(p, int) else p for p in error["loc"])
        lines = _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, ")).splitlines()
        causes += [f"{key}: {line}" if key else line for line in lines]
    return causes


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
    if not (unread or lesson.check_sources):
        yield Problem(path, None, "it has no question for the check. Add one with [[questions]]")
    checked = {source.skill for source in lesson.check_sources}
    for skill in dict.fromkeys(skill for skills in lesson.plan for skill in skills):
        if skill not in lesson.skills:
            yield Problem(path, None, f"plan: skill {skill!r} is not under [skills]")
        elif skill not in checked and not unread:
            yield Problem(path, None, f"plan: skill {skill!r} has no question for the check")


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
                holder = f"{first[value].name} has it"
                if (taken := lessons[first[value]].id) in SHIPPED_LESSONS and taken != lesson.id:
                    holder = f'lesson {taken} has it. Pick another, or replace it: id = "{taken}"'
                yield Problem(path, None, f"duplicate {key} {value!r}: {holder}")
    paths = {lesson.id: path for path, lesson in lessons.items()}
    for path, lesson in lessons.items():
        for unknown in sorted(set(lesson.requires) - set(paths)):
            yield Problem(path, None, f"requires {unknown!r}, but no sound lesson has that id")
    try:
        TopologicalSorter({lesson.id: lesson.requires for lesson in lessons.values()}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        own = next(paths[it] for it in cycle if paths[it] not in SHIPPED_LESSONS.values())
        yield Problem(own, None, f"prerequisite cycle: {' → '.join(cycle)}")


def _slot_problems(lessons: dict[Path, Lesson], record: SlotRecord) -> Iterator[Problem]:
    fixed = {lesson_id: record.slots[lesson_id] for lesson_id in record.fixed}
    holders = {slot: lesson_id for lesson_id, slot in fixed.items()}
    for path, lesson in lessons.items():
        slot, holder = fixed.get(lesson.id, lesson.slot), holders.get(lesson.slot, lesson.id)
        if slot != lesson.slot:
            yield Problem(path, None, f"slot: restore codes have this lesson in slot {slot}")
        elif holder != lesson.id:
            yield Problem(path, None, f"slot: restore codes use it for {holder!r}. Pick another")
