import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.playground.forms import FORMS
from bot.runs.recipes import Draft, Recipe
from bot.runs.user_input import apply_typed, as_typed, read_prompt, read_stops, write_stops
from engine import Settings
from tests import strategies


@pytest.mark.parametrize(
    ("typed", "prompt"),
    [
        ("a_", "a "),
        ("_a__", " a  "),
        ("a_b", "a_b"),
        (" a ", " a "),
        ('""', ""),
        ("_", " "),
        ("a⏎b", "a\nb"),
    ],
)
def test_prompts(typed, prompt):
    assert read_prompt(typed) == prompt


@pytest.mark.parametrize(
    ("typed", "stops"),
    [
        (".|!| ? ", (".", "!", "?")),
        (". ! ?", (".", "!", "?")),
        ("Aucun", ()),
        ("", ()),
        (" ", (" ",)),
        ("ESPACE | ,", (" ", ",")),
        ("de_", ("de ",)),
        ('"none"', ("none",)),
        ('"a|b" | c', ("a|b", "c")),
        ('"', ('"',)),
        ("|", ("|",)),
        ("« partout »", ("partout",)),
        ("«\u00a0de la\u202f» | «aucun» | !", ("de la", "aucun", "!")),
        ("« . »", (".",)),
        ("« ␣de »", (" de",)),
        ("« »", (" ",)),
        ("'partout' | ‘de ’", ("partout", "de ")),
        ("« | »", ("«", "»")),
        ("l' | qu'", ("l'", "qu'")),
    ],
)
def test_stops(typed, stops):
    assert read_stops(typed) == stops


@given(
    st.lists(
        st.text("a_| .\n«»'", min_size=1, max_size=4) | st.just("none"), max_size=4, unique=True
    )
)
def test_stops_read_back_as_written(stops):
    assert read_stops(write_stops(tuple(stops), "fr")) == tuple(stops)


@given(strategies.prompts, strategies.settings, st.sampled_from(["fr", "en"]))
def test_an_untouched_form_changes_nothing(verne, prompt, settings, language):
    draft = Draft(Recipe(prompt, settings).on(verne))
    typed = {name: as_typed(draft, name, language) for name in [*FORMS["main"], *FORMS["more"]]}
    assert apply_typed(Draft(Recipe("other", Settings())), typed, verne, Settings()) == (draft, [])
