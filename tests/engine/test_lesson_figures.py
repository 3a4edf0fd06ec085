"""Every figure that the lesson prints, by computation."""

from dataclasses import replace

import pytest

from engine import Settings, generate, look_ahead
from engine.settings import TABLE_SETTINGS


@pytest.mark.parametrize(
    ("changes", "percents"),
    [
        ({"temperature": 0.5}, [52.33, 16.82, 9.91, 5.23]),
        ({}, [24.08, 13.65, 10.48, 7.61]),
        ({"temperature": 1.5}, [14.86, 10.18, 8.53, 6.89]),
        ({"top_k": 3}, [49.95, 28.32, 21.73, 0]),
        ({"top_p": 0.5}, [43.14, 24.46, 18.77, 13.63]),
    ],
)
def test_after_passepar(verne, changes, percents):
    outlook = look_ahead(verne, "Passepar", replace(TABLE_SETTINGS, **changes))
    assert [outlook.spell(rank) for rank in range(4)] == ["e", " ", "a", "i"]
    assert (outlook.distribution.final[:4] * 100).round(2).tolist() == percents


def test_counts_after_r(verne):
    counts = look_ahead(verne, "Passepar", TABLE_SETTINGS).distribution.candidates.counts
    assert (counts.sum(), counts[:4].tolist()) == (8228, [1981, 1123, 862, 626])


@pytest.mark.parametrize(
    ("changes", "kept", "mass"), [({"top_k": 3}, 3, 48), ({"top_p": 0.5}, 4, 56)]
)
def test_mass_kept(verne, changes, kept, mass):
    distribution = look_ahead(verne, "Passepar", replace(TABLE_SETTINGS, **changes)).distribution
    assert (distribution.kept, round(distribution.kept_mass * 100)) == (kept, mass)


def test_greedy_loops(verne):
    run = generate(verne, "Phileas Fogg ", Settings(temperature=0))
    assert run.text == ("et" + " de la partout" * 6)[:80]
    assert run.finish_reason == "length"


def test_seed_42(verne):
    run = generate(verne, "Phileas Fogg ", Settings(seed=42))
    assert run.text == "seraille passeparty, qu'un comme se de de de travec arrêt à Bombay"
    assert (run.finish_reason, run.stop_sequence, run.seed) == ("stop", ".", 42)
    assert "".join(step.token for step in run.steps) == run.text + "."
