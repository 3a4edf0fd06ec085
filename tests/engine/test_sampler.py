import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Settings
from engine.distribution import Candidates
from engine.sampler import land, shape
from engine.wheels import land_each, shape_wheels
from tests import strategies

FOUR = Candidates.from_counts([50, 30, 10, 10])


def shaped(candidates=FOUR, written=None, **settings):
    return shape(candidates, Settings(**{"temperature": 1, "top_p": 1} | settings), written)


@pytest.mark.parametrize("temperature", [1e-4, 1e-320, 0])
def test_a_tiny_temperature_gives_all_to_the_favourite(temperature):
    assert shaped(temperature=temperature).final.tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"top_p": 0.8}, 2),
        ({"top_p": 0.5}, 1),
        ({"top_p": 0.81}, 3),
        ({"top_p": 0}, 1),
        ({"top_k": 0}, 4),
        ({"top_k": 100_000}, 4),
        ({"top_k": 3}, 3),  # exactly k, though the third and fourth tie
        ({"top_k": 2, "top_p": 0.6}, 1),  # 50 of the 80 that top-k left
        ({"min_p": 0.2}, 4),
        ({"min_p": 0.21}, 2),
        ({"min_p": 1}, 1),
    ],
)
def test_filters(settings, kept):
    assert shaped(**settings).kept == kept


def test_each_cut_names_its_filter():
    distribution = shaped(
        Candidates.from_counts([50, 20, 15, 10, 5]), top_k=4, top_p=0.8, min_p=0.35
    )
    assert [distribution.cut_by(rank) for rank in range(5)] == [
        None,
        None,
        "min_p",
        "top_p",
        "top_k",
    ]


def test_ties_go_to_the_lower_token():
    assert shaped(Candidates.from_counts([1, 5, 5, 1])).tokens.tolist() == [1, 2, 0, 3]


def test_penalties_come_before_ranking():
    distribution = shaped(
        written=np.array([2, 0, 1, 0]), frequency_penalty=0.5, presence_penalty=0.25
    )
    assert distribution.tokens.tolist() == [1, 0, 3, 2]
    assert distribution.candidates.logits - distribution.scores == pytest.approx([0, 1.25, 0, 0.75])


def test_a_draw_on_a_boundary_goes_to_the_next_token():
    wheel, draws = np.array([0.5, 0.75, 1]), np.array([0, 0.5 - 2**-53, 0.5, 0.999])
    assert [land(wheel, draw) for draw in draws] == [0, 0, 1, 2]
    assert land_each(wheel[:, None], draws).tolist() == [0, 0, 1, 2]


@given(
    st.lists(st.lists(st.integers(1, 9), min_size=1, max_size=12), min_size=1, max_size=5),
    strategies.settings,
)
def test_padded_columns_give_each_wheel_to_the_last_bit(rows, settings):
    each = [Candidates.from_counts(counts) for counts in rows]
    columns = np.full((12, len(rows)), -np.inf)
    for column, candidates in zip(columns.T, each, strict=True):
        column[: len(candidates.logits)] = candidates.logits
    for column, candidates in zip(shape_wheels(columns, settings).T, each, strict=True):
        wheel = shape(candidates, settings).wheel
        assert column[: len(wheel)].tolist() == wheel.tolist()


@given(st.lists(st.integers(1, 5000), min_size=1, max_size=30), strategies.settings)
def test_the_result_is_a_distribution_and_the_input_is_untouched(counts, settings):
    candidates = Candidates.from_counts(counts)
    before = candidates.logits.copy()
    distribution = shape(candidates, settings, np.arange(len(counts)) % 3)
    assert distribution.final.sum() == pytest.approx(1)
    assert (np.diff(distribution.final) <= 0).all()
    assert not distribution.final[distribution.kept :].any()
    assert distribution.wheel[-1] == 1
    assert (candidates.logits == before).all()


@given(st.lists(st.sampled_from([-np.inf, -1.5, 0.0, 0.1, 2.0]), min_size=1, max_size=12))
def test_one_token_is_found_without_ranking_them_all(values):
    logits = np.array(values, dtype=np.float32)
    one_by_one = [Candidates.from_logits(logits)[rank] for rank in range(len(values))]
    assert one_by_one == Candidates.from_logits(logits).tokens.tolist()
    assert one_by_one == sorted(range(len(values)), key=lambda token: (-values[token], token))
