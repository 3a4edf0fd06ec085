"""Drawing the three questions of a check."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from quizzes.lessons import CHECK_LENGTH, Lesson
from quizzes.questions import Question


class Past(NamedTuple):
    """One answer that a learner gave."""

    question_id: str
    skill: str | None
    correct: bool


def draw_check(lesson: Lesson, history: Sequence[Past], rng: Random) -> list[Question]:
    """Questions on different skills, those seen longest ago first. `history` is oldest first."""
    last_seen = {past.question_id: place for place, past in enumerate(history)}
    pool = [question for question in lesson.questions if question.check]
    rng.shuffle(pool)
    drawn: list[Question] = []
    for _ in range(CHECK_LENGTH):
        used = {question.skill for question in drawn if question.skill}
        drawn.append(min(pool, key=lambda q: (q.skill in used, last_seen.get(q.id, -1))))
        pool.remove(drawn[-1])
    return [question.shuffled(rng) for question in drawn]
