"""Choosing the next practice question."""

from collections.abc import Collection, Sequence
from random import Random

from quizzes.history import Mastery, Past, last_seen, mastery_by_topic
from quizzes.lessons import Lesson, Source, question_from
from quizzes.questions import Question

# A skill's strength drops this much for each question that it waits, so that one hard skill cannot
# crowd out the rest.
_FADING = 0.02
_TYPED_SHARE = 0.5


def sources_on(lesson: Lesson, ids: Collection[str] = (), skill: str | None = None) -> list[Source]:
    """The questions and families with these ids or, if the lesson has none, those on `skill`."""
    named = [source for source in lesson.sources if source.id in ids]
    return named or [source for source in lesson.sources if skill and source.skill == skill]


def draw_practice(
    lesson: Lesson, history: Sequence[Past], today: int, rng: Random, among: Sequence[Source] = ()
) -> Question:
    """A question on a skill due for review, or else the weakest, avoiding the skill just asked."""
    seen, masteries = last_seen(history), mastery_by_topic(history)
    just_asked = history[-1].topic if history and history[-1].day == today else None

    def urgency(source: Source) -> tuple[bool, bool, float, int]:
        mastery = masteries.get(source.topic, Mastery())
        waited = len(history) - seen.get(source.topic, 0)
        return (
            source.topic == just_asked,
            not mastery.due(today),
            mastery.strength - _FADING * waited,
            seen.get(source.id, -1),
        )

    sources = list(among) or lesson.sources
    rng.shuffle(sources)
    return question_from(min(sources, key=urgency), rng, typed=rng.random() < _TYPED_SHARE)
