"""Stored answers as the skills and mistakes of today's lesson. Labels are plain text."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.store.reports import Tries
from bot.store.results import Wrong
from quizzes.labels import plain_text, question_label, slip_label, slips_in
from quizzes.lessons import Lesson
from quizzes.wording import Language

Counted = list[tuple[str, int]]  # labels, the most frequent first


class SkillScore(NamedTuple):
    label: str
    tries: int
    right: int


class Difficulties:
    """One lesson's labels, in one language."""

    def __init__(self, lesson: Lesson, language: Language) -> None:
        self._lesson, self._language = lesson, language
        self._skills_today = {source.id: source.skill for source in lesson.sources}

    def skill(self, question_id: str, asked_under: str | None) -> str:
        """A question with no skill stands for itself."""
        skill = self._skills_today.get(question_id, asked_under)
        if name := self._lesson.skills.get(skill or ""):
            return plain_text(name[self._language])
        return skill or question_label(self._lesson, question_id)[self._language]

    def slips(self, stored: str) -> list[str]:
        slips = slips_in(self._lesson, stored) if stored else []
        return [slip_label(self._lesson, slip)[self._language] for slip in slips]

    def by_skill(self, tries: Iterable[Tries]) -> list[SkillScore]:
        """The weakest first."""
        scores: dict[str, SkillScore] = {}
        for it in tries:
            label = self.skill(it.question_id, it.skill)
            _, asked, right = scores.get(label, (label, 0, 0))
            scores[label] = SkillScore(label, asked + it.tries, right + it.right)
        return sorted(scores.values(), key=lambda it: (it.right / it.tries, -it.tries, it.label))

    def of_class(self, who_slipped: Mapping[str, str]) -> Counted:
        """How many learners made each mistake."""
        groups: dict[str, list[str]] = {}
        for stored, ids in who_slipped.items():
            for label in self.slips(stored):
                groups.setdefault(label, []).append(ids)
        return ranked({it: len(set(",".join(ids).split(","))) for it, ids in groups.items()})

    def of_learner(self, wrong: Iterable[Wrong]) -> Counted:
        """How many times they made each mistake."""
        here = (it.mistake for it in wrong if it.lesson_id == self._lesson.id)
        return ranked(Counter(label for stored in here for label in self.slips(stored)))


def ranked(counts: Mapping[str, int]) -> Counted:
    return sorted(counts.items(), key=lambda it: (-it[1], it[0]))
