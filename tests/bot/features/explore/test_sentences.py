"""What the views say, in the cases where it is easy to say something false."""

import re
from dataclasses import replace

import pytest

from bot.features.explore import faults
from bot.features.explore.one_change import one_change_away
from bot.features.explore.why import why_card
from bot.ui.speaker import Speaker
from bot.ui.texts import quoted, so_far
from engine import Settings, generate, load_model
from engine.analysis import fault_rates
from engine.table_model import TableModel


@pytest.mark.parametrize("temperature", [0, 1])
def test_a_tie_is_called_a_tie(temperature):
    settings = Settings(temperature=temperature, seed=1, max_tokens=8, stop=())
    run = generate(TableModel({"a": 1, "b": 1}), "", settings)
    assert len(set(run.tokens)) == 1 + temperature
    for step in run.steps:
        assert "ex æquo" in why_card(Speaker("fr"), 1, run, step, ()).blocks[1]


async def test_a_thousand_draws_follow_the_token_and_return_to_it(learner):
    why = await (await (await learner.slash("generate", seed=42)).pick("Pourquoi")).pick("surpr")
    spins = await (await why.pick("1 000")).press("Relancer")
    assert re.match(r"### `t` sort \d+ fois sur 1 000", spins.text)
    assert "Avec une part de 4 %" in spins.text
    assert (await spins.press("Retour")).text == why.text


async def test_a_wider_filter_is_not_said_to_remove_slices(learner):
    card = await (await learner.slash("generate", seed=42)).pick("Même seed")
    assert re.search(r"A garde \d+ tokens au lieu de \d+", (await card.pick("0,9 → 1")).text)


async def test_once_is_singular(learner):
    await learner.slash("language", language="en")
    run = await learner.slash("generate", prompt="Bombay-", context=5, temperature="0")
    working = await (await run.pick("Why")).press("The maths")
    assert "1 times" not in working.text
    assert "1 time in" in working.text


@pytest.mark.parametrize(("context", "loop"), [(1, "`de` revient 26"), (0, "`␣` revient 80")])
async def test_short_loops_are_named_whole(learner, context, loop):
    run = await learner.slash("generate", temperature="0", context=context)
    assert loop in (await run.pick("Boucles")).text


def test_line_breaks_show():
    assert "⏎⏎a⏎" in quoted(Speaker("fr"), "", "\n\na\n", 80)
    assert so_far("", "a\n\n") == "a⏎⏎"


async def test_a_long_shared_text_is_cut_between_words_and_attached_whole(learner):
    run = await learner.slash("generate", seed=42, stop="aucun", max_tokens=900)
    post = await (await (await run.pick("Partager")).press("Écrire")).submit()
    whole = post.file().decode()
    before, after = re.search(r"(\w+)\W* \\?\[…\\?\] \W*(\w+)", post.text).groups()
    assert {before, after} <= set(re.findall(r"\w+", whole))
    assert "Texte abrégé" in post.text


def test_posted_comparisons_keep_their_place_in_the_list():
    changes = [(name, getattr(it, name)) for name, it in one_change_away(Settings(), load_model())]
    assert changes[:13] == [
        *[("temperature", it) for it in (1, 0.5, 1.5, 0, 2)],
        *[("top_p", 1), ("top_p", 0.5), ("top_k", 3), ("min_p", 0.2), ("frequency_penalty", 0.5)],
        *[("context", 2), ("context", 4), ("presence_penalty", 1)],
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"top_k": 2},
        {"top_p": 0.5},
        {"min_p": 0.3},
        {"frequency_penalty": 1},
        {"presence_penalty": 1},
    ],
)
def test_kept_fault_rates_are_never_those_of_other_settings(change):
    model, usual = load_model(), faults._as_charted(Settings())
    warm, changed = faults._rates(model, "Il ", usual), replace(usual, **change)
    fresh = fault_rates(model, "Il ", changed, faults._CHARTED_TEMPERATURES, faults._CHART_SEEDS)
    assert faults._rates(model, "Il ", faults._as_charted(changed)) == fresh != warm


async def test_the_decoder_says_what_its_columns_are_before_and_after(learner):
    card = await (await learner.slash("generate")).pick("décodeur")
    assert "Avant et après les réglages :\n-# T 0,8 · top-p 0,9" in card.text
    plain = await (await learner.slash("generate", temperature="1", top_p="1")).pick("décodeur")
    assert "Avant" not in str(plain.components)


async def test_a_short_text_in_a_sweep_shows_what_stopped_it(learner):
    card = await (await learner.slash("generate", seed=42)).pick("contexte")
    assert " se couverture." in card.text
