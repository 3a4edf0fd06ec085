import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.characters import cut_to_fit, utf16_length, without_accents
from quizzes.gift.ids import default_lesson_id


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_and_ligatures_go(form):
    assert without_accents(unicodedata.normalize(form, "Cœur brûlé, ÇÀ ǽ")) == "Coeur brule, CA ae"


def test_signs_are_not_accents():
    assert unicodedata.normalize("NFC", without_accents("x² ≠ x2")) == "x² ≠ x2"


def test_imported_ids_still_drop_ligatures():
    """Results are stored by id, so a second import has to give the same one."""
    assert default_lesson_id("Le cœur brûlé") == "le-cur-brule"


def test_an_emoji_counts_for_two():
    assert utf16_length("é🦆") == 3
    assert cut_to_fit("a🦆🦆", 5) == "a🦆🦆"
    assert cut_to_fit("a🦆🦆", 4) == "a🦆…"
    assert cut_to_fit("a🦆🦆", 3) == "a…"


@given(st.text("a🦆", max_size=12), st.integers(1, 12))
def test_a_cut_text_fits_and_keeps_all_that_it_can(text, limit):
    cut = cut_to_fit(text, limit)
    assert min(utf16_length(text), limit - 1) <= utf16_length(cut) <= limit
    assert text.startswith(cut.removesuffix("…"))
