from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from quizzes.check import draw_check, retry_has_other_questions, retry_returns_to_misses
from quizzes.computed import FAMILIES
from quizzes.computed.assemble import ask
from quizzes.history import Past
from quizzes.lessons import Lesson
from quizzes.loading import load_course
from tests.quizzes.solver import numbers, plain
from tests.quizzes.test_computed import blind_picks

LESSON = load_course().course.get("09")
LEARNERS = 1000


def answered(questions, outcomes):
    return [
        Past(q.id, q.skill, right, True, 0) for q, right in zip(questions, outcomes, strict=True)
    ]


def lesson_of(skills, plan=(), arithmetic=()):
    """A question for each item of `skills`. `arithmetic` holds the places of those that need it."""
    questions = [
        {"id": f"q{n}", "text": "?", "answer": True, "skill": skill, "arithmetic": n in arithmetic}
        for n, skill in enumerate(skills)
    ]
    return Lesson(id="a", slot=1, title="A", plan=plan, questions=questions)


@pytest.fixture(scope="module")
def attempts():
    """For each learner: a first check, the skills missed in it, and the retry."""
    rng, drawn = Random(1), []
    for _ in range(LEARNERS):
        first = draw_check(LESSON, [], rng)
        history = answered(first, [rng.random() < 0.5 for _ in first])
        missed = {past.skill for past in history if not past.correct}
        drawn.append((first, missed, draw_check(LESSON, history, rng)))
    return drawn


def test_every_check_follows_the_plan_with_one_calculation_at_most(attempts):
    for first, missed, retry in attempts:
        assert missed <= {question.skill for question in retry}
        for check in (first, retry):
            skills = Counter(question.skill for question in check)
            assert (len(skills), skills["temperature"], skills["top-k"] + skills["top-p"]) == (
                3,
                1,
                1,
            )
            assert sum(question.arithmetic for question in check) <= 1


def test_the_check_asks_all_of_its_questions_and_none_that_is_for_practice(attempts):
    asked = {question.id for first, _, retry in attempts for question in first + retry}
    assert asked == {source.id for source in LESSON.check_sources}
    assert not asked & {"draw-lands", "finish-reason", "frequency-penalty"}


def test_a_check_cannot_be_memorised(attempts):
    def worded(check):
        return frozenset((q.text, frozenset(it.text for it in q.choices)) for q in check)

    assert len({worded(first) for first, _, _ in attempts}) > 0.99 * LEARNERS
    assert not any(worded(first) & worded(retry) for first, _, retry in attempts)


def test_a_check_cannot_be_guessed(attempts):
    passes = Counter()
    for first, _, _ in attempts:
        picks = [blind_picks(question) for question in first]
        for strategy in picks[0].keys() & picks[1].keys() & picks[2].keys():
            a, b, c = (sum(it.right for it in p[strategy]) / len(p[strategy]) for p in picks)
            passes[strategy] += a * b * c
    assert max(passes.values()) / LEARNERS < 0.04, passes  # chance is 1 in 64


def workings(family):
    rng = Random(family)
    return [plain(ask(FAMILIES[family], rng, id=family).explanation) for _ in range(100)]


def test_the_arithmetic_of_the_check_can_be_done_in_the_head():
    in_check = {it.id for it in LESSON.check_sources if it.arithmetic}
    assert in_check == {"temperature-logit", "top-k-share", "nucleus-size", "stage-order"}
    for working in workings("temperature-logit"):
        logit, temperature, result = numbers(working)
        assert temperature in (Fraction(1, 2), 2)
        assert (logit.denominator, result.denominator) == (1, 1)
    for working in workings("top-k-share"):
        *_, mass, share = numbers(working)
        assert mass == 50 or (mass % 10 == 0 and share in (10, 25, 50, 75))
    for working in workings("nucleus-size") + workings("stage-order"):
        assert numbers(working)[-1] <= 4


@pytest.mark.parametrize(
    ("skills", "plan", "expected"),
    [
        ("aabbcd", [["a"], ["a"], ["d"]], "aad"),
        ("abccc", [["c"]], "abc"),
        ("aaab", [["b"], ["b"]], "aab"),
        ("ab", [["a"]], "ab"),
    ],
)
def test_any_lesson_can_state_a_plan(skills, plan, expected):
    for seed in range(30):
        check = draw_check(lesson_of(skills, plan), [], Random(seed))
        assert "".join(sorted(question.skill for question in check)) == expected
        assert len({question.id for question in check}) == len(expected)


def test_what_was_missed_comes_before_the_plan():
    history = [Past("old", skill, False, True, 0) for skill in ("loop", "stopping", "greedy")]
    assert {q.skill for q in draw_check(LESSON, history, Random(1))} == {it.skill for it in history}


@pytest.mark.parametrize(
    ("skills", "plan"), [([None] * 6, []), ("aaaaaa", []), ("abcdef", [["b", "e"], ["a"]])]
)
def test_an_authors_arithmetic_comes_once(skills, plan):
    lesson = lesson_of(skills, plan, arithmetic=range(4))
    for seed in range(30):
        assert sum(q.arithmetic for q in draw_check(lesson, [], Random(seed))) == 1


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (LESSON, True),
        (lesson_of([None] * 2), False),
        (lesson_of([None] * 3), False),
        (lesson_of([None] * 4), True),
        (lesson_of("abcd"), False),  # the three skills that were missed have one question each
        (lesson_of("aabc"), True),
    ],
    ids=range(6),
)
def test_other_questions_are_promised_only_if_they_come(lesson, expected):
    for seed in range(10):
        first = draw_check(lesson, [], Random(seed))
        history = answered(first, [False] * len(first))
        assert retry_has_other_questions(lesson, history) == expected


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [(LESSON, True), (lesson_of("aabbcc"), True), (lesson_of([None] * 6), False)],
    ids=range(3),
)
def test_a_return_to_what_was_missed_is_promised_only_if_it_comes(lesson, expected):
    for seed in range(10):
        history = answered(draw_check(lesson, [], Random(seed)), [False, True, False])
        retry = {question.topic for question in draw_check(lesson, history, Random(seed))}
        returns = {past.topic for past in history if not past.correct} <= retry
        assert retry_returns_to_misses(lesson, history) == returns == expected
