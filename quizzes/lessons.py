"""A lesson, and the course that lessons make together."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field, PlainValidator

from quizzes.computed import ARITHMETIC, FAMILIES
from quizzes.computed.assemble import ask
from quizzes.faq.answers import Answer
from quizzes.links import Url, checked_url
from quizzes.questions import (
    Name,
    Question,
    Strict,
    Wording,
    both_languages,
    discord_length,
    topic_of,
)
from quizzes.typed_answers import bare
from quizzes.wording import LANGUAGES, Text

LAB_LESSON = "09"  # the lesson that the lab illustrates
CHECK_LENGTH = 3
SLOTS = 100
MAX_TITLE = 80
MAX_SKILLS = 20
MAX_NOTES = 3500
_OWN = "/own"  # a `record_id` suffix, which cannot clash as ids hold no slash


def _within(limit: int, text: Text) -> Text:
    if discord_length(text) > limit:
        raise ValueError(f"too long for Discord: keep it to {limit} characters")
    return text


Title = Annotated[Wording, AfterValidator(partial(_within, MAX_TITLE))]
Notes = Annotated[Wording, AfterValidator(partial(_within, MAX_NOTES))]


@dataclass(frozen=True)
class Section(Text):
    """A section's title, with the address of its page."""

    url: str | None = None


def _section(given: object) -> Section:
    """Read a section from a title, from `{ title, url }` or from `{ fr, en, url }`."""
    url = None
    if isinstance(given, dict):
        url = checked_url(given["url"]) if "url" in given else None
        words = {key: value for key, value in given.items() if key != "url"}
        if not words or not (set(words) == {"title"} or set(words) <= set(LANGUAGES)):
            raise ValueError('expected { title = "…", url = "…" } or { fr = "…", en = "…" }')
        given = words.get("title", words)
    title = _within(MAX_TITLE, both_languages(given))
    return Section(title.fr, title.en, url)


def _fits_a_check(plan: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    if len(plan) > CHECK_LENGTH or not all(plan):
        raise ValueError(f'give up to {CHECK_LENGTH} lists of skills, as in [["a"], ["b", "c"]]')
    return plan


def _known_family(name: str) -> str:
    if name not in FAMILIES:
        raise ValueError(f"unknown family {name!r}. Choose from: {', '.join(FAMILIES)}")
    return name


class Computed(Strict):
    """A family of questions that the engine writes."""

    id: Annotated[str, AfterValidator(_known_family), Field(alias="family")]
    skill: Name | None = None
    section: int | None = None
    check: bool = True

    @property
    def arithmetic(self) -> bool:
        return self.id in ARITHMETIC

    @property
    def topic(self) -> str:
        return topic_of(self.skill, self.id)


Source = Question | Computed


def question_from(source: Source, rng: Random, *, typed: bool = False) -> Question:
    if isinstance(source, Question):
        return source.shuffled(rng)
    return ask(FAMILIES[source.id], rng, typed=typed, arithmetic=source.arithmetic, **dict(source))


class Lesson(Strict):
    id: Name
    slot: Annotated[int, Field(ge=0, lt=SLOTS)]  # its bit in restore codes, which never changes
    number: Annotated[int, Field(ge=0, le=999)] | None = None
    title: Title
    channel: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    channel_optional: bool = False
    url: Url | None = None
    requires: tuple[Name, ...] = ()
    # For each question of the check, the skills that it may test. Questions with no entry share the
    # other skills.
    plan: Annotated[tuple[tuple[Name, ...], ...], AfterValidator(_fits_a_check)] = ()
    sections: dict[int, Annotated[Section, PlainValidator(_section)]] = Field(default_factory=dict)
    skills: dict[Name, Title] = Field(default_factory=dict, max_length=MAX_SKILLS)
    notes: Notes | None = None
    computed: tuple[Computed, ...] = ()
    questions: tuple[Question, ...] = ()
    answers: tuple[Answer, ...] = ()  # the author's own answers for /ask

    @property
    def record_id(self) -> str:
        """The id under which attempts, answers and passes are stored."""
        return self.id

    @property
    def code_slot(self) -> int:
        """The bit that a pass sets in restore codes."""
        return self.slot

    @property
    def sources(self) -> list[Source]:
        return [*self.questions, *self.computed]

    @property
    def check_sources(self) -> list[Source]:
        return [source for source in self.sources if source.check]

    @property
    def needs_channel(self) -> bool:
        """Whether a server of the course is expected to have `channel`."""
        return self.channel is not None and not self.channel_optional

    def question(self, question_id: str) -> Question | None:
        return next((it for it in self.questions if it.id == question_id), None)

    def link(self, section: int | None = None) -> str | None:
        """The address of a section, else that of the lesson."""
        found = None if section is None else self.sections.get(section)
        return found.url if found and found.url else self.url

    @property
    def name(self) -> Text:
        if self.number is None:
            return self.title
        template = Text("Leçon {number} · {title}", "Lesson {number} · {title}")
        return template.fill(number=f"{self.number:02}", title=self.title)


class Replacement(Lesson):
    """The author's own version of a shipped lesson, which has the same id.

    Anyone can take the shipped lesson, so the two keep separate records. The record does not
    depend on the file's content, so editing the file voids no pass.
    """

    @property
    def record_id(self) -> str:
        return self.id + _OWN

    @property
    def code_slot(self) -> int:
        return SLOTS + self.slot


def lesson_id_of(record_id: str) -> str:
    return record_id.removesuffix(_OWN)


class SlotRecord(NamedTuple):
    """The slots of all the lessons that have ever been in service."""

    slots: Mapping[str, int]  # by lesson id
    fixed: Collection[str]  # the ids of lessons whose slot a restore code may hold


class Course:
    """Lessons in the order in which they are taken."""

    def __init__(
        self,
        lessons: Iterable[Lesson],
        shipped: "Course | None" = None,
        held_back: Sequence[Lesson] = (),
    ) -> None:
        self.held_back = held_back  # valid, but left out because of a problem in another file
        self.shipped = shipped or self  # the course without the author's own lessons
        in_order = sorted(lessons, key=lambda it: (it.number is None, it.number, it.slot))
        self._lessons = {lesson.id: lesson for lesson in in_order}

    def __iter__(self) -> Iterator[Lesson]:
        return iter(self._lessons.values())

    def get(self, lesson_id: str) -> Lesson | None:
        return self._lessons.get(lesson_id)

    def record_id(self, lesson_id: str) -> str:
        lesson = self.get(lesson_id)
        return lesson.record_id if lesson else lesson_id

    @property
    def lab_channel(self) -> str:
        return self._lessons[LAB_LESSON].channel or ""

    def missing_for(self, lesson: Lesson, validated: Collection[str]) -> list[Lesson]:
        """What is left to validate before `lesson` opens."""
        if lesson.id in validated:
            return []
        return [
            other for other in self if other.id in lesson.requires and other.id not in validated
        ]

    def open_lessons(self, validated: Collection[str]) -> list[Lesson]:
        return [it for it in self if it.id not in validated and not self.missing_for(it, validated)]

    def next_lesson(self, validated: Collection[str], preferred: Sequence[Lesson] = ()) -> Lesson:
        """The first lesson that is open and not validated, or else the first lesson.

        If `preferred` is not empty, only its lessons are considered.
        """
        pool = preferred or list(self)
        return next((it for it in self.open_lessons(validated) if it in pool), pool[0])

    def search(self, typed: str) -> list[Lesson]:
        """The lesson with this id, number or name, or else all whose name contains `typed`."""
        wanted = bare(typed.lstrip("✅🔒 "))
        names = {lesson.id: (bare(lesson.name.fr), bare(lesson.name.en)) for lesson in self}
        for matches in (
            lambda it: it.id == typed.strip().lower(),
            lambda it: wanted in (str(it.number), f"0{it.number}", *names[it.id]),
            lambda it: any(wanted in name for name in names[it.id]),
        ):
            if found := list(filter(matches, self)):
                return found
        return []
