"""10,000 draws in all, shared evenly among the families."""

from collections import Counter
from random import Random

import pytest

from engine import generate
from quizzes.computed import FAMILIES
from quizzes.computed.assemble import ask
from quizzes.grading import grade
from quizzes.loading import load_course
from quizzes.mistakes import MISTAKES
from tests.engine import reference
from tests.quizzes.solver import SOLVERS, numbers, plain

DRAWS = -(-10_000 // len(FAMILIES))
WELL_ABOVE_CHANCE = 0.38  # for one family; chance is 0.25


def blind_picks(question):
    """For each strategy, the choices that it cannot tell apart."""
    choices = question.choices
    picks = {f"letter {place}": [choice] for place, choice in enumerate(choices)}
    sizes = {f"length in {lang}": [len(c.text[lang]) for c in choices] for lang in ("fr", "en")}
    figures = [numbers(plain(choice.text)) for choice in choices]
    if all(figures):
        sizes["value"] = [float(it[0]) for it in figures]
    for name, size in sizes.items():
        ordered = sorted(size)
        for which, wanted in (
            ("least", ordered[:1]),
            ("middle", ordered[1:3]),
            ("most", ordered[3:]),
        ):
            picks[f"{which} {name}"] = [
                c for c, s in zip(choices, size, strict=True) if s in wanted
            ]
    return picks


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_fair(family):
    rng, wins, distinct = Random(family), Counter(), set()
    for _ in range(DRAWS):
        question = ask(FAMILIES[family], rng, id=family)
        is_right = SOLVERS[family](plain(question.text))
        solved = [is_right(plain(choice.text)) for choice in question.choices]
        assert solved == [choice.right for choice in question.choices], question
        assert sorted(solved) == [False, False, False, True]
        assert all(choice.right or choice.mistake in MISTAKES for choice in question.choices)
        for language in ("fr", "en"):
            assert len({choice.text[language] for choice in question.choices}) == 4
        for strategy, picked in blind_picks(question).items():
            wins[strategy] += sum(choice.right for choice in picked) / len(picked)
        distinct.add((question.text, frozenset(choice.text for choice in question.choices)))
    strategy, won = wins.most_common(1)[0]
    assert won / DRAWS < WELL_ABOVE_CHANCE, strategy
    assert len(distinct) > 200


@pytest.mark.parametrize("family", ["top-k-share", "nucleus-share", "nucleus-size"])
def test_rounded_figures_give_the_answer_of_the_exact_counts(verne, family):
    rng = Random(family)
    real = [q for q in (ask(FAMILIES[family], rng, id=family) for _ in range(300)) if q.lab.prompt]
    assert len(real) > 20
    for question in real:
        case = question.lab
        counts = reference.followers(verne, case.prompt, case.settings.context)
        wheel = dict(reference.wheel(counts, "", case.settings))
        token = question.text.en.split("`")[-2].replace("␣", " ")
        exact = len(wheel) if family == "nucleus-size" else round(100 * wheel[token])
        assert [numbers(plain(c.text)) for c in question.choices if c.right] == [[exact]]


@pytest.mark.parametrize("family", ["draw-lands", "finish-reason"])
def test_the_lab_case_shows_the_right_answer(verne, family):
    for seed in range(40):
        question = ask(FAMILIES[family], Random(seed), id=family)
        run = generate(verne, question.lab.prompt, question.lab.settings)
        written = run.text[0] if family == "draw-lands" else run.text
        [right] = [choice.text.en for choice in question.choices if choice.right]
        assert right.startswith(f"`{written.replace(' ', '␣')}`")


def test_a_typed_answer_names_its_slip():
    for seed in range(40):
        question = ask(FAMILIES["top-k-share"], Random(seed), typed=True, id="share")
        for choice in question.choices:
            verdict = grade(question, f"{choice.value:g} %")
            assert (verdict.correct, verdict.mistake) == (choice.right, choice.mistake)


def test_shipped_lessons_use_every_family_and_only_known_slips():
    lessons = list(load_course().course)
    assert {computed.id for lesson in lessons for computed in lesson.computed} == set(FAMILIES)
    slips = {c.mistake for lesson in lessons for q in lesson.questions for c in q.choices}
    assert slips - {None} <= set(MISTAKES)
