from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import SettingError, Settings, generate, greedy, look_ahead
from engine.beam import IGNORED_BY_BEAMS
from engine.parsing import read_number, read_setting
from engine.settings import RANGES, SETTINGS, TABLE_SETTINGS, acting_on


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *[("temperature", typed, 0.8) for typed in ("0,8", "0.8", ".8", ",8", " 0,80 ", "０.８")],
        *[("top_p", typed, 0.9) for typed in ("90 %", "90%", "90\u202f%", "0,9")],
        ("min_p", "7 %", 0.07),
        ("temperature", "1e-4", 0.0001),
        ("frequency_penalty", "−0,5", -0.5),
        ("max_tokens", "1\u202f000", 1000),
        ("seed", "9007199254740991", 2**53 - 1),
    ],
)
def test_values_read_as_meant(name, typed, value):
    assert read_setting(name, typed) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[
            ("temperature", t)
            for t in ("nan", "inf", "2,01", "-1", "", ".", "80 %", "1e999", "0 8")
        ],
        ("top_p", "90"),
        ("top_k", "2,5"),
        ("max_tokens", "1,000"),
        ("max_tokens", "0"),
        ("seed", "9007199254740992"),
    ],
)
def test_a_refusal_gives_the_range(name, typed):
    with pytest.raises(SettingError, match=f"from {RANGES[name].low} to {RANGES[name].high}"):
        read_setting(name, typed)


@given(st.sampled_from(list(RANGES)), st.one_of(st.text(), st.text("0123456789.,e-+ %")))
def test_any_text_is_read_in_range_or_refused(name, typed):
    try:
        value = read_setting(name, typed)
    except SettingError as error:
        assert error.given == typed
    else:
        assert RANGES[name].low <= value <= RANGES[name].high


@pytest.mark.parametrize(
    "settings",
    [
        {"temperature": float("nan")},
        {"temperature": None},
        {"temperature": "0.8"},
        {"top_k": 1.5},
        {"seed": True},
        {"presence_penalty": -2.1},
        {"stop": ("",)},
        {"stop": tuple("abcde")},
        {"stop": "a" * 101},
    ],
)
def test_settings_refuse(settings):
    with pytest.raises(SettingError, match=next(iter(settings))):
        Settings(**settings)


def test_settings_take_numpy_numbers_and_lists():
    assert Settings(seed=np.int64(3), stop=["a", "a"]) == Settings(seed=3, stop="a")


def test_the_prompt_has_a_limit(verne):
    assert generate(verne, "a" * 2000).prompt == "a" * 2000
    with pytest.raises(SettingError, match="2001 characters"):
        generate(verne, "a" * 2001)


def other_values(setting):
    if setting.range is None:
        return [("e",)]
    low, high, whole = setting.range
    return [low + 1] if whole else [low + (high - low) * share for share in (0.1, 0.6)]


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_every_setting_changes_the_text(verne, setting):
    """The first run fills every cache, so one that overlooks a setting fails here."""
    plain = Settings(seed=7, stop=())
    before = generate(verne, "Il ", plain)
    changed = [replace(plain, **{setting.name: value}) for value in other_values(setting)]
    assert any(generate(verne, "Il ", settings).text != before.text for settings in changed)


@pytest.mark.parametrize("name", acting_on("filter"))
def test_a_filter_is_named_for_what_it_cuts(verne, name):
    settings = replace(TABLE_SETTINGS, **{name: other_values(SETTINGS[name])[-1]})
    distribution = look_ahead(verne, "Passepar", settings).distribution
    assert distribution.cut_by(distribution.kept) == name


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_beams_ignore_what_they_say(verne, setting):
    plain = Settings(beams=2, max_tokens=30)
    changed = replace(plain, **{setting.name: other_values(setting)[0]})
    same = generate(verne, "Il ", changed).text == generate(verne, "Il ", plain).text
    assert same == (setting.name in IGNORED_BY_BEAMS)


def test_off_values():
    off = {name for name, it in SETTINGS.items() if it.is_off(it.default)}
    assert off >= {"top_k", "min_p", "frequency_penalty", "presence_penalty", "beams"}
    assert SETTINGS["top_p"].is_off(1.0)
    assert not SETTINGS["temperature"].is_off(1)


def test_greedy_keeps_the_limits_and_drops_penalties_and_beams():
    settings = Settings(frequency_penalty=1, presence_penalty=1, beams=3, max_tokens=9, context=2)
    assert settings.penalised
    assert greedy(settings) == Settings(temperature=0, max_tokens=9, context=2)


@pytest.mark.parametrize(
    ("typed", "french", "english"),
    [
        ("1,000", 1, 1000),
        ("−1,250 %", -1.25, -1250),
        ("12,345,678.5", None, 12_345_678.5),
        ("0,125", 0.125, 0.125),
        ("1,5", 1.5, 1.5),
        ("1,00,000", None, None),
    ],
)
def test_a_comma_separates_thousands_in_english_only(typed, french, english):
    numbers = read_number(typed), read_number(typed, decimal_comma=False)
    assert [number and number.value for number in numbers] == [french, english]


def test_a_whole_setting_takes_english_thousands():
    assert read_setting("max_tokens", "1,000", decimal_comma=False) == 1000
