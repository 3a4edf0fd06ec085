"""Drawing the three questions of a check, the quiz that validates a lesson."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from random import Random

from quizzes.history import Past, last_seen
from quizzes.lessons import CHECK_LENGTH, Computed, Lesson, Source, question_from
from quizzes.questions import Question, topic_of

MAX_ARITHMETIC = 1


def draw_check(lesson: Lesson, history: Sequence[Past], rng: Random) -> list[Question]:
    """Draw the three questions of a check.

    Skills missed in the last check come first, then those in the lesson's `plan`, then those seen
    longest ago. Where there is a choice, at most one question needs arithmetic, and written and
    computed questions are mixed.
    """
    chosen = _choose_sources(lesson, history, rng)
    rng.shuffle(chosen)
    return [question_from(source, rng) for source in chosen]


def retry_has_other_questions(lesson: Lesson, history: Sequence[Past]) -> bool:
    """Whether the next check asks something that the latest one in `history` did not."""
    asked = {past.question_id for past in _latest_check(history)}
    # Any seed will do, since chance only breaks ties between equally new questions.
    following = _choose_sources(lesson, history, Random(0))
    return any(isinstance(it, Computed) or it.id not in asked for it in following)


def retry_returns_to_misses(lesson: Lesson, history: Sequence[Past]) -> bool:
    """Whether the next check covers every skill that was missed in the latest check."""
    skills = {source.skill for source in lesson.check_sources if source.skill}
    return all(past.skill in skills for past in _latest_check(history) if not past.correct)


def _latest_check(history: Sequence[Past]) -> list[Past]:
    return [past for past in history if past.in_check][-CHECK_LENGTH:]


def _choose_sources(lesson: Lesson, history: Sequence[Past], rng: Random) -> list[Source]:
    seen = last_seen(history)
    sources = lesson.check_sources
    rng.shuffle(sources)
    sources.sort(key=lambda source: seen.get(source.id, -1))
    by_topic: dict[str, list[Source]] = {}
    for source in sources:
        by_topic.setdefault(source.topic, []).append(source)
    oldest_first = sorted(rng.sample(list(by_topic), len(by_topic)), key=lambda t: seen.get(t, -1))
    missed = {past.topic for past in _latest_check(history) if past.skill and not past.correct}
    topics = _choose_topics(lesson, {topic: by_topic[topic] for topic in oldest_first}, missed)

    def flaws(choice: Sequence[Source]) -> tuple[int, int, bool, int]:
        duplicates = len(choice) - len({source.id for source in choice})
        arithmetic = max(sum(source.arithmetic for source in choice), MAX_ARITHMETIC)
        mixed = len({isinstance(source, Computed) for source in choice}) > 1
        # A computed question is new each time that it is drawn.
        repeats = [seen.get(it.id, -1) + 1 for it in choice if not isinstance(it, Computed)]
        return duplicates, arithmetic, not mixed, sum(repeats)

    offers = [_first_of_each_kind(by_topic[topic], topics.count(topic)) for topic in topics]
    return list(min(product(*offers), key=flaws))


def _choose_topics(
    lesson: Lesson, by_topic: Mapping[str, Sequence[Source]], missed: Collection[str]
) -> list[str]:
    """The topic of each question, preferring those early in `by_topic`. A topic may repeat."""
    groups = [{topic_of(skill, "") for skill in skills} for skills in lesson.plan]
    rest = set(by_topic).difference(*groups)
    groups += [rest for _ in range(CHECK_LENGTH - len(groups))]
    all_arithmetic = {t for t, sources in by_topic.items() if all(it.arithmetic for it in sources)}
    # A group whose topics all need arithmetic picks first, so that the others can avoid it.
    groups.sort(key=lambda group: not (group and group <= all_arithmetic))

    chosen = [topic for topic in by_topic if topic in missed]
    for topic in chosen:
        if answered := next((group for group in groups if topic in group), None):
            groups.remove(answered)
    for group in groups[: CHECK_LENGTH - len(chosen)]:
        left = [topic for topic, sources in by_topic.items() if chosen.count(topic) < len(sources)]
        enough_arithmetic = sum(topic in all_arithmetic for topic in chosen) >= MAX_ARITHMETIC
        left.sort(key=lambda t: (enough_arithmetic and t in all_arithmetic, chosen.count(t)))
        chosen += ([topic for topic in left if topic in group] or left)[:1]
    return chosen


def _first_of_each_kind(sources: Sequence[Source], count: int) -> list[Source]:
    kinds: dict[tuple[type, bool], list[Source]] = {}
    for source in sources:
        kinds.setdefault((type(source), source.arithmetic), []).append(source)
    return [source for kind in kinds.values() for source in kind[:count]]
