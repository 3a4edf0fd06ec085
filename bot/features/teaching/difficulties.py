"""Stored answers as the skills and mistakes of today's lesson. Labels are plain text."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from bot.store.reports import Tries, Wrong
from quizzes.labels import plain_text, question_label, slip_label, slips_in
from quizzes.lessons import Lesson
from quizzes.wording import Language

Counted = list[tuple[str, int]]  # labels, the most frequent first


class SkillScore(NamedTuple):
    label: str
    tries: int
    right: int


class Difficulties:
    """It keeps each label, as a class repeats the same few many times over."""

    def __init__(self, lesson: Lesson, language: Language) -> None:
        self._lesson, self._language = lesson, language
        self._skills_today = {source.id: source.skill for source in lesson.sources}
        self._skill, self._slips = cache(self._skill_label), cache(self._slip_labels)

    def by_skill(self, tries: Iterable[Tries]) -> list[SkillScore]:
        """The weakest first."""
        scores: dict[str, SkillScore] = {}
        for it in tries:
            label = self._skill(it.question_id, it.skill)
            _, asked, right = scores.get(label, (label, 0, 0))
            scores[label] = SkillScore(label, asked + it.tries, right + it.right)
        return sorted(scores.values(), key=lambda it: (it.right / it.tries, -it.tries, it.label))

    def of_class(self, who_slipped: Mapping[str, str]) -> Counted:
        """How many learners made each mistake."""
        groups: dict[str, list[str]] = {}
        for stored, ids in who_slipped.items():
            for label in self._slips(stored):
                groups.setdefault(label, []).append(ids)
        return _ranked({it: len(set(",".join(ids).split(","))) for it, ids in groups.items()})

    def of_learner(self, wrong: Iterable[Wrong]) -> tuple[Counted, Counted]:
        """How many times they missed each skill, and made each mistake."""
        skills: dict[str, int] = {}
        slips: dict[str, int] = {}
        for question_id, skill, stored in wrong:
            label = self._skill(question_id, skill)
            skills[label] = skills.get(label, 0) + 1
            for label in self._slips(stored):
                slips[label] = slips.get(label, 0) + 1
        return _ranked(skills), _ranked(slips)

    def _skill_label(self, question_id: str, asked_under: str | None) -> str:
        """A question with no skill stands for itself."""
        skill = self._skills_today.get(question_id, asked_under)
        if name := self._lesson.skills.get(skill or ""):
            return plain_text(name[self._language])
        return skill or question_label(self._lesson, question_id)[self._language]

    def _slip_labels(self, stored: str | None) -> list[str]:
        slips = slips_in(self._lesson, stored) if stored else []
        return [slip_label(self._lesson, slip)[self._language] for slip in slips]


def _ranked(counts: Mapping[str, int]) -> Counted:
    return sorted(counts.items(), key=lambda it: (-it[1], it[0]))
