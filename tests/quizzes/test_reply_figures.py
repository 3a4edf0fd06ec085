"""The figures that the replies quote in words are those that the engine gives."""

import math
import re

import numpy as np
import pytest

from engine import Settings, generate
from engine.settings import DEFAULT_PROMPT, RANGES
from quizzes.faq.demos import demonstrate
from quizzes.faq.replies import shipped_replies
from quizzes.wording import NO_BREAK
from tests.quizzes.reply_figures import MODEL, TEXTS, after_r, softmax


def percents(shares, decimals=0):
    return [f"{100 * share:.{decimals}f}%" for share in shares]


BASE, COLD, WARM = after_r(), after_r(temperature=0.5), after_r(temperature=1.5)
TOP_3, NUCLEUS = after_r(top_k=3), after_r(top_p=0.5)
TOTALS = BASE.cumsum()[: len(NUCLEUS)]
SQUARES, ROOTS = BASE**2, BASE ** (1 / 1.5)
FIGURES = {
    "token.vocabulary": [len(MODEL.pieces)],
    "logit.origin": percents(BASE[:1]),
    "temperature.rest": [
        len(BASE),
        len(BASE) - 3,
        *percents(it[3:].sum() for it in (COLD, BASE, WARM)),
    ],
    "temperature-maths.from-24-to-52": [
        *(f"{it:.3f}" for it in (BASE[0], SQUARES[0], SQUARES.sum())),
        *percents(COLD[:3]),
    ],
    "temperature-maths.from-24-to-15": [
        *(f"{it:.3f}" for it in (BASE[0], ROOTS[0])),
        f"{ROOTS.sum():.1f}",
        *percents(WARM[:1]),
    ],
    "temperature-maths.a-stays": [
        *percents([BASE[2], COLD[2]], 1),
        *percents([SQUARES.sum(), BASE[3], COLD[3]]),
    ],
    "temperature-maths.example": [
        it for t in (1, 0.5, 2) for it in percents(softmax([3 / t, 1 / t]))
    ],
    "temperature-high.beyond": [
        *percents(softmax(np.log(BASE) / t)[0] for t in (3, 5)),
        *percents(softmax(np.log(BASE) / 100)[:1], 1),
    ],
    "softmax.example": percents(softmax([3, 1, 0]), 1),
    "softmax.exponential": [f"{math.exp(it):.1f}" for it in (1, 2)],
    "sampling.mechanism": [f"{it:.2f}" for it in TOTALS[:3]],
    "rare-token.streak": percents([(1 - BASE[0]) ** 3]),
    "rare-token.derails": percents([1 - 0.99**100]),
    "long-tail.no-cut": percents([1 - 0.99**100]),
    "top-k.example": percents([*BASE[:3], TOTALS[2], *TOP_3]),
    "top-p.cumulative": percents(TOTALS),
    "top-p-threshold.example": percents([BASE[3], *TOTALS[2:]]),
    "renormalise.needed": percents([TOTALS[2]]),
    "renormalise.rounding": [*percents([*BASE[1:3], TOTALS[2]], 2), *percents(TOP_3[1:], 1)],
    "renormalise.nucleus-share": percents([TOTALS[-1], *NUCLEUS]),
}


@pytest.mark.parametrize("reply_id", FIGURES)
def test_a_quoted_figure_is_the_computed_one_in_both_languages(reply_id):
    text = TEXTS[reply_id]
    french = text.fr.replace(NO_BREAK, " ").replace(" %", "%").replace(",", ".")
    for written in (french, text.en):
        assert set(map(str, FIGURES[reply_id])) <= set(re.findall(r"\d+(?:\.\d+)?%?", written))


def test_the_lessons_nucleus_is_its_top_4():
    assert pytest.approx(after_r(top_k=4)) == NUCLEUS


def test_the_candidates_are_counted_against_the_vocabulary():
    assert f"are {len(BASE)}, of the {len(after_r(context=0))} " in TEXTS["greyed.missing"].en


@pytest.mark.parametrize(("context", "loop"), [(1, "de"), (4, "de la pagode")])
def test_other_contexts_loop_as_the_reply_says(context, loop):
    run = generate(MODEL, "Phileas Fogg ", Settings(temperature=0, context=context))
    assert f"{loop} " * 3 in run.text
    assert f"“{loop}”" in TEXTS["greedy-loop.longer-context"].en


def test_the_defaults_and_ranges():
    default = Settings()
    for figure in (default.temperature, default.top_p, default.max_tokens, default.context):
        assert f" {figure}" in TEXTS["nonsense.defaults"].en
    for reply in ("cut-off.value", "cut-off.lab-limit"):
        assert f"to {RANGES['max_tokens'].high:,}" in TEXTS[reply].en
    assert f"to {RANGES['frequency_penalty'].high:g}." in TEXTS["penalties.value"].en


def test_a_higher_limit_gives_the_same_beginning_then_the_rest():
    short, long = (
        generate(MODEL, DEFAULT_PROMPT, Settings(seed=42, max_tokens=limit)).text
        for limit in (13, 80)
    )
    assert long.startswith(short)
    assert len(long) > len(short)


@pytest.mark.parametrize(("temperature", "share"), [(0.01, "> 99,9 %"), (0, "100 %")])
def test_the_favourite_is_certain_only_without_a_draw(temperature, share):
    answer = next(it.answer for it in shipped_replies() if it.answer.id == "temperature.low")
    caption = demonstrate(answer, {"temperature": temperature}).caption.fr
    assert f"il a {share} de chances" in " ".join(caption.split())
