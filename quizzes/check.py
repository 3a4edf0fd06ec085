"""Drawing the three questions of a check."""

from collections.abc import Sequence
from itertools import product
from random import Random

from quizzes.history import Past, last_seen
from quizzes.lessons import CHECK_LENGTH, Computed, Lesson, Source, question_from
from quizzes.questions import Question


def draw_check(lesson: Lesson, history: Sequence[Past], rng: Random) -> list[Question]:
    """One question on each of three skills: those just missed, then those seen longest ago.

    Written and computed questions are mixed wherever the lesson has both.
    """
    seen = last_seen(history)
    latest_check = [past for past in history if past.in_check][-CHECK_LENGTH:]
    missed = {past.skill for past in latest_check if past.skill and not past.correct}
    sources: list[Source] = [*(it for it in lesson.questions if it.check), *lesson.computed]
    rng.shuffle(sources)
    sources.sort(key=lambda source: seen.get(source.id, -1))

    by_topic: dict[str, list[Source]] = {}
    for source in sources:
        by_topic.setdefault(source.topic, []).append(source)
    topics = rng.sample(list(by_topic), len(by_topic))
    topics.sort(key=lambda topic: (by_topic[topic][0].skill not in missed, seen.get(topic, -1)))

    def flaws(choice: Sequence[Source]) -> tuple[bool, int]:
        mixed = len({isinstance(source, Computed) for source in choice}) > 1
        # A computed question is new each time that it is drawn.
        repeats = [seen.get(it.id, -1) + 1 for it in choice if not isinstance(it, Computed)]
        return not mixed, sum(repeats)

    offers = [_first_of_each_kind(by_topic[topic]) for topic in topics[:CHECK_LENGTH]]
    chosen = list(min(product(*offers), key=flaws))
    # With fewer than three skills, one of them comes twice.
    chosen += [source for source in sources if source not in chosen][: CHECK_LENGTH - len(chosen)]
    rng.shuffle(chosen)
    return [question_from(source, rng) for source in chosen]


def _first_of_each_kind(sources: Sequence[Source]) -> list[Source]:
    first: dict[type, Source] = {}
    for source in sources:
        first.setdefault(type(source), source)
    return list(first.values())
