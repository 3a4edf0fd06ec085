"""The figures and the code that the replies on sampling and temperature quote."""

import math
import random
import re
from itertools import accumulate

import numpy as np
import pytest

from engine import Settings, generate, load_model, look_ahead
from quizzes.faq.replies import shipped_replies
from quizzes.wording import NO_BREAK

TEXTS = {reply.answer.id: reply.answer.text for reply in shipped_replies()}
MODEL = load_model("verne")


def after_r(temperature):
    settings = Settings(temperature=temperature, top_p=1, context=1)
    return look_ahead(MODEL, "Passepar", settings).distribution.final


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum()


def percents(shares, decimals=0):
    return [f"{100 * share:.{decimals}f}%" for share in shares]


def code_of(reply_id, **names):
    """Runs a reply's snippet, and returns the names that it defines."""
    text = TEXTS[reply_id]
    (code,) = {re.search(r"(?s)```python\n(.*?)```", it)[1] for it in (text.fr, text.en)}
    exec(code, names)
    return names


BASE, COLD, WARM = after_r(1), after_r(0.5), after_r(1.5)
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
    "sampling.mechanism": [f"{it:.2f}" for it in accumulate(BASE[:3])],
    "rare-token.streak": percents([(1 - BASE[0]) ** 3]),
    "rare-token.derails": percents([1 - 0.99**100]),
}


@pytest.mark.parametrize("reply_id", FIGURES)
def test_a_quoted_figure_is_the_computed_one_in_both_languages(reply_id):
    text = TEXTS[reply_id]
    french = text.fr.replace(NO_BREAK, " ").replace(" %", "%").replace(",", ".")
    for written in (french, text.en):
        assert set(map(str, FIGURES[reply_id])) <= set(re.findall(r"\d+(?:\.\d+)?%?", written))


@pytest.mark.parametrize(("context", "loop"), [(1, "de"), (4, "de la pagode")])
def test_other_contexts_loop_as_the_reply_says(context, loop):
    run = generate(MODEL, "Phileas Fogg ", Settings(temperature=0, context=context))
    assert f"{loop} " * 3 in run.text
    assert f"“{loop}”" in TEXTS["greedy-loop.longer-context"].en


def test_the_softmax_snippet_survives_large_logits():
    assert code_of("softmax.python")["softmax"]([1003, 1001]) == pytest.approx(softmax([3, 1]))


@pytest.mark.parametrize("temperature", [0, 0.001])
def test_the_temperature_snippet_picks_the_favourite_when_cold(temperature):
    assert code_of("temperature-maths.python")["pick"]([1, 3, 0], temperature) == 1


def test_the_draw_snippet_prints_one_of_its_tokens():
    printed = []
    names = code_of("sampling.python", print=printed.append)
    assert printed[0] in names["tokens"]


def test_the_loop_snippet_stops_at_the_end_token():
    def model(text):
        return ["a", "<end>"], [len(text) < 3, len(text) >= 3]

    given = {"prompt": "b", "max_tokens": 9, "end_token": "<end>", "random": random}
    assert code_of("autoregressive.python", model=model, **given)["text"] == "baa"
