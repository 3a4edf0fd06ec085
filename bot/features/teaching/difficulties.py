"""Summing up stored answers by skill and by mistake, with the current lesson's labels."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from bot.store.reports import Tries
from bot.store.results import Wrong
from quizzes.labels import LABEL_LENGTH, Labels, plain_text
from quizzes.lessons import Lesson
from quizzes.stored_mistakes import Slip, slips_in
from quizzes.wording import Language

Counted = list[tuple[str, int]]  # (label, count), the most frequent first
_Labelled = tuple[Slip | str, str]  # a slip and its label, since cut labels alone could collide


class SkillScore(NamedTuple):
    label: str
    tries: int
    right: int


class Difficulties:
    """Counts and labels one lesson's difficulties, in one language. Labels are plain text."""

    def __init__(self, lesson: Lesson, language: Language, length: int = LABEL_LENGTH) -> None:
        self._lesson = lesson
        self._skill_names = {it: plain_text(name[language]) for it, name in lesson.skills.items()}
        self._skills_today = {source.id: source.skill for source in lesson.sources}
        self._labels = Labels(lesson, language, length)
        # A class repeats the same few mistakes, so each stored value is read only once.
        self._slips = cache(self._labelled_slips)

    def skill(self, question_id: str, asked_under: str | None) -> str:
        """The label of the question's skill, or of the question itself if it has no skill."""
        skill = self._skills_today.get(question_id, asked_under)
        return self._skill_names.get(skill, skill) if skill else self._labels.question(question_id)

    def by_skill(self, tries: Iterable[Tries]) -> list[SkillScore]:
        """Each skill's score, the weakest first."""
        scores: dict[str, SkillScore] = {}
        for it in tries:
            label = self.skill(it.question_id, it.skill)
            _, asked, right = scores.get(label, (label, 0, 0))
            scores[label] = SkillScore(label, asked + it.tries, right + it.right)
        return sorted(scores.values(), key=lambda it: (it.right / it.tries, -it.tries, it.label))

    def of_class(self, who_slipped: Mapping[str, str]) -> Counted:
        """How many learners made each mistake."""
        groups: dict[_Labelled, list[str]] = {}
        for stored, ids in who_slipped.items():
            for slip in self._slips(stored):
                groups.setdefault(slip, []).append(ids)
        return ranked(
            (label, len(set(",".join(ids).split(",")))) for (_, label), ids in groups.items()
        )

    def of_learner(self, wrong: Iterable[Wrong]) -> Counted:
        """How many times a learner made each mistake."""
        counts = Counter(slip for it in wrong for slip in self._slips(it.mistake or ""))
        return ranked((label, count) for (_, label), count in counts.items())

    def missed_skills(self, wrong: Iterable[Wrong]) -> Counted:
        return ranked(Counter(self.skill(it.question_id, it.skill) for it in wrong).items())

    def _labelled_slips(self, stored: str) -> list[_Labelled]:
        return [(slip, self._labels.slip(slip)) for slip in slips_in(self._lesson, stored)]


def ranked(counts: Iterable[tuple[str, int]]) -> Counted:
    return sorted(counts, key=lambda it: (-it[1], it[0]))
