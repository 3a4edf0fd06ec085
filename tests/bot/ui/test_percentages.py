"""Every sum on a card holds with its figures as they are shown."""

import re
from decimal import ROUND_HALF_UP, Decimal

import pytest

from bot.features.explore.spins import _result
from bot.features.explore.why import _verdict
from bot.ui.distribution import kept_line, logit_columns
from bot.ui.speaker import Speaker
from engine import Settings, generate, load_model, look_ahead
from engine.analysis import spin
from quizzes.percentages import renormalisation

SAY = Speaker("fr")


def figures(text):
    found = re.findall(r"\d+(?:,\d+)?", text.replace("\u00a0", ""))
    return [Decimal(it.replace(",", ".")) for it in found]


def rounded_like(shown, value):
    return value.quantize(shown, ROUND_HALF_UP)


@pytest.fixture(scope="module")
def run():
    settings = Settings(temperature=1.5, top_p=0.97, context=1, seed=3, max_tokens=400, stop=())
    return generate(load_model(), "Il ", settings)


def test_the_odds_follow_from_the_share(run):
    verdicts = [it for step in run.steps if "fois sur" in (it := _verdict(SAY, step))]
    assert len(verdicts) > 100
    for share, _, odds in map(figures, verdicts):
        assert abs(100 / share - odds) <= (Decimal("0.5") if odds < 100 else odds * 55 / 1000)


def test_a_renormalisation_can_be_checked(run):
    for step in run.steps:
        before, mass, after = figures(renormalisation(step.distribution, step.rank).fr)
        assert rounded_like(after, 100 * before / mass) == after


def test_the_expected_count_follows_from_the_share(run):
    for step in run.steps[:30]:
        _, lesson, _ = _result(SAY, run, step, spin(step.distribution, 1, 1000), step.rank)
        share, expected = figures(lesson)
        assert rounded_like(expected, share * 10) == expected


@pytest.mark.parametrize(("temperature", "divided"), [(0.5, "14,04"), (1e-320, "7e320")])
def test_it_is_the_logit_shown_that_is_divided(temperature, divided):
    settings = Settings(temperature=temperature, context=1)
    columns = logit_columns(SAY, look_ahead(load_model(), "r", settings).distribution, 3)
    assert (columns["logit"][1], columns["÷ T"][1]) == ("7,02", divided)


@pytest.mark.parametrize(("temperature", "flagged"), [(1, False), (1.5, True)])
def test_a_total_says_when_its_rounded_rows_give_another(temperature, flagged):
    """24 + 14 + 10 + 8 is 56, but 15 + 10 + 9 + 7 is not 40."""
    settings = Settings(temperature=temperature, top_k=4, top_p=1, context=1)
    line = kept_line(SAY, look_ahead(load_model(), "r", settings).distribution)
    assert ("avant d’arrondir" in line) == flagged
