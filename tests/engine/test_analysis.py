from dataclasses import replace

import numpy as np
import pytest

from engine import Settings, generate, look_ahead
from engine.analysis import (
    enters_a_loop,
    fault_rates,
    find_loop,
    first_difference,
    invented_words,
    most_surprising,
    spin,
)
from engine.settings import TABLE_SETTINGS

FOGG = "Phileas Fogg "


@pytest.mark.parametrize(
    ("text", "passage", "turns"),
    [
        ("et" + " de la partout" * 5 + " de l", "de la partout ", 5),
        ("e" + " de" * 9 + " d", "de ", 9),
        ("de " * 9, "de ", 9),
        ("Il parle " + "le " * 6, "le ", 6),
        (" " * 80, " ", 80),
        ("Il dit" + "e" * 12, "e", 12),
        ("Oui : un long voyage, un long voyage, puis rien", "un long voyage, ", 2),
    ],
)
def test_loops(text, passage, turns):
    loop = find_loop(text)
    assert (text[loop.start : loop.start + loop.period], loop.turns) == (passage, turns)


@pytest.mark.parametrize(
    "text", ["", "a", "comme se de de de travec", "le train part, puis le train arrive"]
)
def test_a_stammer_is_no_loop(text):
    assert find_loop(text) is None


@pytest.mark.parametrize("context", range(1, 5))
@pytest.mark.parametrize("prompt", [FOGG, "Passepar", "Il"])
def test_no_turn_splits_a_word(verne, prompt, context):
    text = generate(verne, prompt, Settings(temperature=0, stop=(), context=context)).text
    loop = find_loop(text)
    assert all(
        (prompt + text)[len(prompt) + at - 1] == " "
        for at in range(loop.start, loop.end + 1, loop.period)
    )


@pytest.mark.parametrize(
    ("changes", "loops"),
    [
        ({}, True),
        ({"context": 5}, True),  # cut in the second « de la pagode »
        ({"frequency_penalty": 0.1}, True),  # it gets out again
        ({"frequency_penalty": 0.3}, False),
        ({"presence_penalty": 2}, False),  # its loop starts well after the text's end
        ({"stop": "partout"}, False),
    ],
)
def test_a_loop_counts_from_its_first_turn(verne, changes, loops):
    settings = replace(Settings(temperature=0, stop=()), **changes)
    assert enters_a_loop(generate(verne, FOGG, settings)) == loops


def test_a_text_of_spaces_is_all_repetition(verne):
    [rates] = fault_rates(verne, FOGG, Settings(stop=(), context=0), [0], range(3))
    assert (rates.repeated, rates.invented) == (1, 0)


def test_invented_words(verne):
    run = generate(verne, FOGG, Settings(seed=42))
    assert [run.text[slice(*span)] for span, _ in invented_words(run)] == [
        "seraille",
        "passeparty",
        "travec",
    ]


def test_words_are_judged_whole(verne):
    finished = generate(verne, "Xyz Passepar", Settings(temperature=0, max_tokens=14))
    assert finished.text == "tout de la par"[:14]
    assert invented_words(finished) == []
    assert invented_words(generate(verne, FOGG, Settings(seed=42, max_tokens=6))) == []


def test_spins_follow_the_wheel_and_spare_cut_tokens(verne):
    distribution = look_ahead(verne, "Passepar", replace(TABLE_SETTINGS, top_k=3)).distribution
    seen = spin(distribution, 1, 20_000)
    assert (seen.sum(), seen[3:].sum()) == (20_000, 0)
    assert np.abs(seen / 20_000 - distribution.final).max() < 0.012


def test_the_most_surprising_draw(verne):
    run = generate(verne, FOGG, Settings(seed=42))
    assert run.steps[most_surprising(run)].probability == min(s.probability for s in run.steps)


def test_first_difference(verne):
    a, b = (generate(verne, FOGG, Settings(seed=42, temperature=t)) for t in (0.8, 0.85))
    position = first_difference(a, b)
    assert a.text[:position] == b.text[:position]
    assert a.text[position] != b.text[position]
    assert first_difference(a, a) is None


def test_cold_repeats_and_hot_invents(verne):
    cold, warm, hot = fault_rates(verne, FOGG, Settings(stop=()), (0, 0.8, 2), range(20))
    assert (cold.repeated, cold.invented) == (14 / 18, 0)
    assert cold.repeated > warm.repeated > hot.repeated
    assert cold.invented < warm.invented < hot.invented
