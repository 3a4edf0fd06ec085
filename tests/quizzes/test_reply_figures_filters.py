"""The engine gives the figures that the replies on filters, stopping and the lab quote in words."""

import numpy as np
import pytest

from engine import Settings, generate, load_model, look_ahead
from engine.settings import DEFAULT_PROMPT, RANGES, TABLE_PROMPT
from quizzes.faq.replies import shipped_replies

ANSWERS = {reply.answer.id: reply.answer for reply in shipped_replies()}


def shares(**filters):
    """The kept tokens' chances after the lesson's `r`, in per cent."""
    settings = Settings(**{"temperature": 1, "top_p": 1, "context": 1} | filters)
    distribution = look_ahead(load_model("verne"), TABLE_PROMPT, settings).distribution
    return [100 * float(share) for share in distribution.final[: distribution.kept]]


def assert_quotes(reply, figures, decimals=0):
    text = ANSWERS[reply].text
    for figure in figures:
        written = f"{figure:.{decimals}f}"
        assert f"{written}%" in text.en
        assert f"{written.replace('.', ',')} %" in " ".join(text.fr.split())


def test_the_top_k_table_and_its_rounding():
    before, after = shares()[:3], shares(top_k=3)
    assert_quotes("top-k.example", [*before, sum(before), *after])
    assert_quotes("renormalise.rounding", [*before[1:], sum(before)], decimals=2)
    assert_quotes("renormalise.rounding", after[1:], decimals=1)


def test_the_lessons_nucleus():
    before, after = shares(), shares(top_p=0.5)
    totals = [sum(before[:count]) for count in range(1, len(after) + 1)]
    assert_quotes("top-p.cumulative", totals)
    assert_quotes("top-p-threshold.example", [before[3], *totals[2:]])
    assert_quotes("renormalise.nucleus-share", [totals[-1], *after])
    assert after == pytest.approx(shares(top_k=4))


def test_the_tail_and_the_candidates():
    assert_quotes("long-tail.no-cut", [100 * (1 - 0.99**100)])
    assert_quotes("renormalise.needed", [sum(shares()[:3])])
    vocabulary = len(shares(context=0))
    assert f"are {len(shares())}, of the {vocabulary} " in ANSWERS["greyed.missing"].text.en


def test_the_defaults_and_ranges():
    default = Settings()
    for figure in (default.temperature, default.top_p, default.max_tokens, default.context):
        assert f" {figure}" in ANSWERS["nonsense.defaults"].text.en
    for reply in ("cut-off.value", "cut-off.lab-limit"):
        assert f"to {RANGES['max_tokens'].high:,}" in ANSWERS[reply].text.en
    assert f"to {RANGES['frequency_penalty'].high:g}." in ANSWERS["penalties.value"].text.en


def test_a_higher_limit_gives_the_same_beginning_then_the_rest():
    short, long = (
        generate(load_model("verne"), DEFAULT_PROMPT, Settings(seed=42, max_tokens=limit)).text
        for limit in (13, 80)
    )
    assert long.startswith(short)
    assert len(long) > len(short)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_top_p_snippet_keeps_the_engines_nucleus(language):
    snippet = getattr(ANSWERS["top-p.python"].text, language).split("```")[1]
    names = {"np": np, "probs": np.array(shares()[::-1]) / 100, "p": 0.5}
    exec(snippet.removeprefix("python"), names)
    assert 100 * names["q"] == pytest.approx(shares(top_p=0.5))
    assert names["token"] in names["kept"]
