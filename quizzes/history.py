"""What a learner's past answers say about each skill."""

from collections.abc import Sequence
from typing import NamedTuple

from quizzes.questions import topic_of

RECENT = 5
# After a miss, a skill is reviewed after 1 day, then 3 and 7 days after each right review.
_REVIEW_GAPS = (1, 3, 7)


class Past(NamedTuple):
    """One answer. A history is a list of these, oldest first."""

    question_id: str
    skill: str | None
    correct: bool
    in_check: bool
    day: int

    @property
    def topic(self) -> str:
        return topic_of(self.skill, self.question_id)


class Mastery(NamedTuple):
    recent: tuple[bool, ...] = ()  # the last few answers, oldest first
    review_day: int | None = None

    @property
    def strength(self) -> float:
        """The smoothed share of right answers, which is 0.5 for a skill never seen."""
        return (sum(self.recent) + 1) / (len(self.recent) + 2)

    def due(self, today: int) -> bool:
        return self.review_day is not None and self.review_day <= today


def last_seen(history: Sequence[Past]) -> dict[str, int]:
    """For each question id and each topic, the index of its latest answer in `history`."""
    return {
        key: place for place, past in enumerate(history) for key in (past.question_id, past.topic)
    }


def mastery_by_topic(history: Sequence[Past]) -> dict[str, Mastery]:
    masteries: dict[str, Mastery] = {}
    gaps: dict[str, list[int]] = {}
    for past in history:
        before = masteries.get(past.topic, Mastery())
        review_day = before.review_day
        if not past.correct:
            gaps[past.topic] = list(_REVIEW_GAPS)
        if not past.correct or before.due(past.day):
            review_day = past.day + gaps[past.topic].pop(0) if gaps[past.topic] else None
        masteries[past.topic] = Mastery((*before.recent, past.correct)[-RECENT:], review_day)
    return masteries
