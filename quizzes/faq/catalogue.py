"""All the answers of a course, and the search over them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from quizzes.faq.answers import MAX_TITLE, Answer, shipped_answers
from quizzes.faq.phrasings import load_phrasings
from quizzes.faq.search import Index, Ranking
from quizzes.faq.spelling import words_of
from quizzes.lessons import LAB_LESSON, Course, Lesson
from quizzes.wording import LANGUAGES, Text

_Examples = tuple[tuple[str, tuple[str, ...]], ...]  # phrasings, by answer id
_PLAUSIBLE = 0.02  # beside a sure answer, the order of lower scores is noise


class Entry(NamedTuple):
    answer: Answer
    lesson: Lesson
    section: Text | None  # its title

    @property
    def link(self) -> str | None:
        return self.lesson.link(self.answer.section)


class Catalogue:
    """The shipped answers, with those that lesson files add or replace.

    It takes a fraction of a second to build. After that it never changes.
    """

    def __init__(self, course: Course) -> None:
        lab, shipped = course.get(LAB_LESSON), course.shipped.get(LAB_LESSON)
        assert lab and shipped
        # An author's own lesson 09 may have left its sections out.
        sections = shipped.sections | lab.sections
        self.entries = {
            it.id: Entry(it, lab, sections.get(it.section or -1)) for it in shipped_answers()
        }
        self.entries |= {it.id: entry_in(lesson, it) for lesson in course for it in lesson.answers}
        self._lessons = list(course)
        self._index = _index(
            tuple((it.id, _examples(it)) for lesson in course for it in lesson.answers)
        )
        self._by_title = {
            tuple(words_of(entry.answer.title[language])): answer_id
            for answer_id, entry in self.entries.items()
            for language in LANGUAGES
        }

    def search(self, question: str, here: Collection[Lesson] = ()) -> Ranking:
        """The answers of the lessons `here` win close matches. A title always finds its own."""
        ranking = self._index.search(question, self._ids_in(here))
        words = tuple(words_of(question)) if len(question) <= 2 * MAX_TITLE else ()
        if not words or (named := self._by_title.get(words)) is None:
            return ranking
        others = [it for it in ranking.ids if it != named]
        return Ranking(True, (named, *others), (1.0, *(0.0 for _ in others)))

    def worth_offering(self, ranking: Ranking) -> list[str]:
        """Every id. After a sure answer and its real rivals come those related to it."""
        if not ranking.confident:
            return list(ranking.ids)
        scored = zip(ranking.ids, ranking.scores, strict=True)
        rivals = [key for key, score in scored if score >= _PLAUSIBLE]
        related = self.entries[ranking.ids[0]].answer.related
        return list(dict.fromkeys([*rivals, *related, *ranking.ids]))

    def by_section(self, here: Collection[Lesson] = ()) -> list[list[Entry]]:
        """In the course's order, but with the lessons `here` first."""
        first = {lesson.id for lesson in here}
        places = {it.id: (it.id not in first, n) for n, it in enumerate(self._lessons)}

        def place(entry: Entry) -> tuple[tuple[bool, int], bool, int]:
            section = entry.answer.section
            return places[entry.lesson.id], section is None, section or 0

        return [list(it) for _, it in groupby(sorted(self.entries.values(), key=place), place)]

    def known(self, answer_ids: Sequence[str]) -> list[Answer]:
        """Leaves out those that a reload has taken away."""
        return [self.entries[it].answer for it in answer_ids if it in self.entries]

    def _ids_in(self, lessons: Collection[Lesson]) -> set[str]:
        wanted = {lesson.id for lesson in lessons}
        ids = {key for key, entry in self.entries.items() if entry.lesson.id in wanted}
        return ids if len(ids) < len(self.entries) else set()


def entry_in(lesson: Lesson, answer: Answer) -> Entry:
    section = None if answer.section is None else lesson.sections.get(answer.section)
    return Entry(answer, lesson, section)


def _examples(answer: Answer) -> tuple[str, ...]:
    return tuple(dict.fromkeys([answer.title.fr, answer.title.en, *answer.phrasings]))


@lru_cache(maxsize=2)  # the shipped course's, and the author's
def _index(own: _Examples) -> Index:
    """An answer that replaces a shipped one keeps its phrasings."""
    examples, off_topic = load_phrasings()
    return Index(examples | {key: [*examples.get(key, ()), *it] for key, it in own}, off_topic)
