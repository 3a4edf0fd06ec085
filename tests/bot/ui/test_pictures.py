import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.ui.charts.canvas import Ink, solid
from bot.ui.pictures import bar_starts, distribution_picture, stages_picture
from bot.ui.speaker import Speaker
from engine import Settings, load_model, look_ahead
from engine.recorded import PROMPTS, load_recorded
from engine.table_model import TableModel

SAY = Speaker("fr")
CASES = [(load_model, "r"), (load_recorded, PROMPTS[3])]


def outlook(model, prompt, **changes):
    return look_ahead(
        model, prompt, Settings(**{"temperature": 1, "top_p": 1, "context": 1} | changes)
    )


def inked(picture, ink):
    return np.asarray(Image.open(io.BytesIO(picture.png))) == solid(ink)


@given(st.integers(1, 200_000), st.floats(0, 1))
def test_every_token_is_in_one_bar_and_the_cut_falls_between_two(size, part):
    kept = max(1, round(size**part))
    starts = bar_starts(size, kept)
    assert starts == sorted(set(starts))
    assert (starts[0], starts[-1] < size, len(starts) <= 130) == (0, True, True)
    assert kept in (*starts, size)


@pytest.mark.parametrize(("load", "prompt"), CASES)
def test_heat_lowers_the_favourite_and_raises_the_tail(load, prompt):
    panels = [(f"{it}", outlook(load(), prompt, temperature=it)) for it in (0.5, 1.5)]
    cold, hot = (inked(distribution_picture(SAY, panels), ink) for ink in (Ink.BLUE, Ink.TEAL))
    assert cold[:, 28].sum() > 3 * hot[:, 28].sum()
    assert hot[:, 380:580].sum() > cold[:, 380:580].sum() > 0


@pytest.mark.parametrize(("load", "prompt"), CASES)
def test_the_cut_tail_is_grey_and_counted_in_words(load, prompt):
    whole, cut = (outlook(load(), prompt, top_k=k) for k in (0, 3))
    assert inked(stages_picture(SAY, cut), Ink.CUT).sum() > 1500
    assert inked(stages_picture(SAY, whole), Ink.CUT).sum() < 1000
    count = len(cut.distribution.scores) - 3
    assert f"{count:,} coupés".replace(",", " ") in " ".join(stages_picture(SAY, cut).alt.split())


@given(
    st.integers(1, 300), st.integers(0, 300), st.sampled_from([0, 1e-9, 1, 2]), st.integers(0, 299)
)
def test_any_distribution_can_be_drawn(size, top_k, temperature, focus):
    model = TableModel({f"語{rank}": -rank / 9 for rank in range(size)})
    shaped = outlook(model, "", top_k=top_k, temperature=temperature)
    assert inked(stages_picture(SAY, shaped, focus % size), Ink.BLUE).any()
