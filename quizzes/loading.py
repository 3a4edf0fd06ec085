"""Reading lesson files, and naming everything that is wrong with them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

from corpus.text import TextError, decode
from quizzes.faq.own_entries import OwnAnswers
from quizzes.file_problems import ABOVE_HEADINGS, Problem, labelled_entries, validated
from quizzes.lessons import LAB_LESSON, Course, Lesson, Replacement, SlotRecord
from quizzes.questions import Question
from quizzes.shipped import SHIPPED, shipped_file
from quizzes.toml_errors import parse_toml

MAX_FILE_BYTES = 5_000_000
SHIPPED_LESSONS = {"09": SHIPPED / "09" / "lesson.toml", "09-bonus": SHIPPED / "09" / "bonus.toml"}

NO_SLOTS = SlotRecord({}, ())

# What a lesson keeps of the shipped one that it replaces, unless it says otherwise.
_INHERITED = {"number", "channel", "channel_optional"}


class Loaded(NamedTuple):
    """The result of loading lesson files."""

    course: Course
    problems: list[Problem]
    texts: dict[str, str]  # the text of each of the author's files in the course, by name

    @property
    def previewable(self) -> Course:
        """The course, plus the valid lessons that were left out for requiring a broken one."""
        lessons = {lesson.id: lesson for lesson in self.course}
        for lesson in self.course.held_back:
            in_course = lessons.get(lesson.id)
            shipped = self.course.shipped.get(lesson.id)
            # Adding answers copies the shipped lesson, so it is recognised by its questions.
            if in_course is None or (shipped and in_course.questions is shipped.questions):
                lessons[lesson.id] = lesson
        return Course(lessons.values(), self.course.shipped)


def shipped_text(lesson_id: str = LAB_LESSON) -> str:
    """The file of a shipped lesson, for an author to start from."""
    return shipped_file(SHIPPED_LESSONS[lesson_id])


def lesson_files(folder: Path) -> list[Path]:
    """The folder's lesson files, including Notepad's `.toml.txt`, but not hidden or lock files.

    A missing folder has none. A folder that cannot be listed raises `OSError`.
    """
    try:
        names = [path.name for path in folder.iterdir()]
    except FileNotFoundError:
        if folder.is_symlink():  # a broken link, for instance to an unmounted disk
            raise
        return []
    lessons = (name for name in names if name.lower().endswith((".toml", ".toml.txt")))
    return sorted(folder / name for name in lessons if not name.startswith((".", "~")))


def read_file(path: Path) -> str:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise TextError(f"over {MAX_FILE_BYTES // 10**6} MB. Split it into several lessons.")
    return decode(path.read_bytes())


def load_folder(folder: Path, record: SlotRecord = NO_SLOTS, overlay: Path | None = None) -> Loaded:
    """The course with the folder's lessons. A folder that cannot be listed is a problem.

    The files in `overlay` are loaded too, in place of any with the same name.
    """
    try:
        files = {it.name: it for place in (folder, overlay) if place for it in lesson_files(place)}
    except OSError as error:
        cause = f"this folder cannot be read: {error.strerror}. Check its path and permissions"
        return load_course()._replace(problems=[Problem(folder, None, cause)])
    return load_course(sorted(files.values()), record)


def load_course(
    own_files: Sequence[Path] = (),
    record: SlotRecord = NO_SLOTS,
    read: Callable[[Path], str] = read_file,
) -> Loaded:
    """Load the shipped lessons and the author's, except those that have or require a problem.

    A valid file with the id of a shipped lesson replaces it. A file that holds only answers adds
    them to the lab's lesson.
    """
    shipped, shipped_problems = _read_shipped_lessons()
    problems = list(shipped_problems)
    answers = OwnAnswers(problems)
    shipped_course = Course(shipped.values())
    own, answer_files, texts = _read_lessons(own_files, read, shipped_course, answers, problems)
    problems += answers.problems_in(own)
    sound = _without(own, problems)

    def precedence(path: Path) -> tuple[bool, bool, int]:
        """In a clash, the later file is blamed: the new one, or else the longer name (a copy)."""
        lesson = own[path]
        is_new = record.slots.get(lesson.id) != lesson.slot
        return lesson.id not in SHIPPED_LESSONS, is_new, len(path.name)

    def with_shipped(own: dict[Path, Lesson]) -> dict[Path, Lesson]:
        replaced = {lesson.id for lesson in own.values()}
        return {path: it for path, it in shipped.items() if it.id not in replaced} | own

    own = {path: own[path] for path in sorted(own, key=precedence)}
    problems += [*_course_problems(with_shipped(own)), *_slot_problems(with_shipped(own), record)]
    problems += answers.duplicates([*own, *answer_files])
    # Leaving a lesson out may deprive another of its prerequisite, so this repeats.
    while (remaining := _without(own, problems)) != own:
        own = remaining
        problems += _course_problems(with_shipped(own))
    held_back = [lesson for path, lesson in sound.items() if path not in own]
    lessons = {lesson.id: lesson for lesson in with_shipped(own).values()}
    lab = lessons[LAB_LESSON]
    problems += answers.problems_in(dict.fromkeys(answer_files, lab))
    added = _without(dict.fromkeys(answer_files, lab), problems)
    if more := [answer for path in added for answer in answers.by_file[path]]:
        lessons[LAB_LESSON] = lab.model_copy(update={"answers": (*lab.answers, *more)})
    course = Course(lessons.values(), shipped_course, held_back)
    return Loaded(course, problems, {path.name: texts[path] for path in [*own, *added]})


@cache
def _read_shipped_lessons() -> tuple[Mapping[Path, Lesson], Sequence[Problem]]:
    problems: list[Problem] = []
    files, answers = SHIPPED_LESSONS.values(), OwnAnswers(problems)
    lessons, *_ = _read_lessons(files, shipped_file, Course(()), answers, problems)
    return lessons, problems


def _read_lessons(
    files: Iterable[Path],
    read: Callable[[Path], str],
    shipped: Course,
    answers: OwnAnswers,
    problems: list[Problem],
) -> tuple[dict[Path, Lesson], list[Path], dict[Path, str]]:
    """The lessons, the files that hold only answers, and the text of each file."""
    lessons, answer_files, texts = {}, [], {}
    for path in files:
        try:
            texts[path] = read(path)
            table = parse_toml(texts[path])
        except (OSError, ValueError) as error:
            problems.append(Problem(path, None, getattr(error, "strerror", None) or str(error)))
            continue
        only_answers = table.keys() == {"answers"}
        answers.take_from(path, table)
        if only_answers:
            answer_files.append(path)
            continue
        if replaced := next((it for it in shipped if it.id == table.get("id")), None):
            if table.get("slot", replaced.slot) != replaced.slot:
                cause = (
                    f"slot: restore codes have lesson {replaced.id} in slot {replaced.slot}. "
                    f"Write slot = {replaced.slot}, or leave it out"
                )
                problems.append(Problem(path, None, cause))
            table = replaced.model_dump(include=_INHERITED) | table | {"slot": replaced.slot}
        if lesson := _lesson(Replacement if replaced else Lesson, path, table, problems):
            lessons[path] = lesson.model_copy(update={"answers": answers.by_file.get(path, ())})
    return lessons, answer_files, texts


def _without(lessons: dict[Path, Lesson], problems: Iterable[Problem]) -> dict[Path, Lesson]:
    faulty = {problem.file for problem in problems}
    return {path: lesson for path, lesson in lessons.items() if path not in faulty}


def _lesson(
    kind: type[Lesson], path: Path, table: dict[str, Any], problems: list[Problem]
) -> Lesson | None:
    entries = labelled_entries(table, "questions", path, problems)
    # The header and each question are validated apart, so that one fault does not hide the others.
    lesson = validated(kind, table, path, None, problems)
    parsed = [validated(Question, entry, path, label, problems) for label, entry in entries]
    labels = [label for label, _ in entries]
    problems += [Problem(path, it, "duplicate id") for it, n in Counter(labels).items() if n > 1]
    if lesson is None:
        return None
    lesson = lesson.model_copy(update={"questions": tuple(filter(None, parsed))})
    problems += _lesson_problems(path, lesson, unread=parsed.count(None))
    # The raw entries are used, so that a question with another fault is checked too.
    computed = [(it.id, dict(it)) for it in lesson.computed]
    for label, entry in [*entries, *computed]:
        problems += [Problem(path, label, cause) for cause in _unknown_references(lesson, entry)]
    return lesson


def _lesson_problems(path: Path, lesson: Lesson, unread: int) -> Iterator[Problem]:
    if not (unread or lesson.check_sources):
        yield Problem(path, None, "it has no question for the check. Add one with [[questions]]")
    unused = lesson.skills.keys() - {source.skill for source in lesson.sources}
    for key in sorted(unused & {"url", "notes", "channel"}):
        if not unread:
            yield Problem(path, None, f"skills {key}: {ABOVE_HEADINGS}")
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
