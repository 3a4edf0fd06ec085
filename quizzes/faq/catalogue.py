"""All the answers of a course: the shipped ones, with those that lesson files add or replace."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from engine.loading import DEFAULT_MODEL
from quizzes.faq.answers import Answer
from quizzes.faq.figures import Case
from quizzes.faq.number_lists import NumberList, Reading
from quizzes.faq.replies import shipped_replies
from quizzes.faq.worked import READINGS, topic_for, work_through
from quizzes.lessons import LAB_LESSON, Course, Lesson
from quizzes.wording import Text

# The ids of the answers computed from a learner's own numbers, one for each way of reading them.
OWN_NUMBERS: dict[str, Reading] = {f"numbers.{reading}": reading for reading in READINGS}
_KEPT_BY_A_REPLACEMENT = {"section", "skill", "practice", "related"}


class Entry(NamedTuple):
    answer: Answer
    topic: str  # the id of its topic, which is its own id if it is a topic
    lesson: Lesson
    section: Text | None  # the section's title
    case: Case | None = None  # the learner's own numbers, for the lab

    @property
    def link(self) -> str | None:
        return self.lesson.link(self.answer.section)


class Catalogue:
    def __init__(self, course: Course) -> None:
        lab, shipped = course.get(LAB_LESSON), course.shipped.get(LAB_LESSON)
        assert lab and shipped
        self._lessons, self._lab = list(course), lab
        # An author's own lesson 09 may have left its sections out.
        self._sections = shipped.sections | lab.sections
        self.entries = {it.answer.id: self._in_lab(it.answer, it.topic) for it in shipped_replies()}
        self.own = {it.id: self.entry_in(lesson, it) for lesson in course for it in lesson.answers}
        self.entries |= self.own

    def entry_in(self, lesson: Lesson, answer: Answer) -> Entry:
        """The entry of an author's answer. Replacing a shipped one, it inherits omitted keys."""
        restated = _KEPT_BY_A_REPLACEMENT & answer.model_fields_set
        replaced = next((it.answer for it in shipped_replies() if it.answer.id == answer.id), None)
        # Nothing is inherited if the answer refers to another lesson's sections or questions.
        if replaced and (lesson.id == LAB_LESSON or restated <= {"related"}):
            kept = _KEPT_BY_A_REPLACEMENT - restated - ({"practice"} if answer.skill else set())
            changes = {name: getattr(replaced, name) for name in kept}
            return self._in_lab(answer.model_copy(update=changes), answer.id)
        section = None if answer.section is None else lesson.sections.get(answer.section)
        return Entry(answer, answer.id, lesson, section)

    def get(
        self, answer_id: str, numbers: NumberList | None, settings: Mapping[str, float]
    ) -> Entry | None:
        """The answer with that id, worked out on the question's `numbers` if it is about them."""
        if answer_id not in OWN_NUMBERS or numbers is None:
            return self.entries.get(answer_id)
        worked = work_through(numbers, OWN_NUMBERS[answer_id], settings)
        topic = self.entries[topic_for(settings)]
        changes = {"id": answer_id, "title": worked.title, "text": worked.text, "demo": None}
        case = Case("temperature", DEFAULT_MODEL, "", worked.settings, worked.logits)
        return topic._replace(
            answer=topic.answer.model_copy(update=changes), case=case if worked.logits else None
        )

    def titles(self, answer_ids: Iterable[str]) -> dict[str, Text]:
        """The titles by id, leaving out any answer that a reload has removed."""
        return {
            it: READINGS[OWN_NUMBERS[it]] if it in OWN_NUMBERS else self.entries[it].answer.title
            for it in answer_ids
            if it in self.entries or it in OWN_NUMBERS
        }

    def around(self, entry: Entry) -> list[str]:
        """The ids of the entry's topic, of related topics, then of the topic's other replies."""
        siblings = [key for key, other in self.entries.items() if other.topic == entry.topic]
        ids = dict.fromkeys([entry.topic, *entry.answer.related, *siblings])
        return [it for it in ids if it != entry.answer.id]

    def by_section(self, here: Collection[Lesson] = ()) -> list[list[Entry]]:
        """The topics, in the course's order, but with those of the lessons `here` first."""
        first = {lesson.id for lesson in here}
        places = {it.id: (it.id not in first, n) for n, it in enumerate(self._lessons)}

        def place(entry: Entry) -> tuple[tuple[bool, int], bool, int]:
            section = entry.answer.section
            return places[entry.lesson.id], section is None, section or 0

        topics = [entry for entry in self.entries.values() if entry.topic == entry.answer.id]
        return [list(it) for _, it in groupby(sorted(topics, key=place), place)]

    def _in_lab(self, answer: Answer, topic: str) -> Entry:
        return Entry(answer, topic, self._lab, self._sections.get(answer.section or -1))
