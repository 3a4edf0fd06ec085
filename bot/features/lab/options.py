"""Settings as slash options."""

from collections.abc import Mapping
from contextlib import suppress

from bot.chat.slash import SlashOption, Suggester
from bot.chat.turn import Turn
from bot.runs.typed import LABEL_SEPARATOR, write_stops
from bot.runs.wording import STOP_SUGGESTIONS, WORDING
from corpus.own import model_name
from engine import SettingError
from engine.parsing import read_setting
from engine.settings import RANGES
from quizzes.wording import number


def setting_options(*names: str) -> list[SlashOption]:
    """Decimals are text, since Discord can misread `0,8` as a number."""
    return [
        SlashOption(
            name,
            WORDING[name].help,
            int if name in RANGES and RANGES[name].whole else str,
            _suggester(name),
        )
        for name in names
    ]


def as_text(options: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in options.items()}


def _suggester(name: str) -> Suggester | None:
    if WORDING[name].suggestions:
        return _decimal_suggester(name)
    return {"stop": _suggest_stops, "model": _suggest_models}.get(name)


async def _suggest_models(turn: Turn, typed: str) -> dict[str, str]:
    return {name: name for name in turn.model_names if model_name(typed) in name}


def _decimal_suggester(name: str) -> Suggester:
    async def suggest(turn: Turn, typed: str) -> dict[str, str]:
        known = WORDING[name].suggestions
        # What was typed comes first, even if it is wrong: Enter takes the first suggestion.
        offers = {typed: typed} if typed.strip() else {}
        values = list(known)
        with suppress(SettingError):
            values, offers = [read_setting(name, typed), *values], {}
        for value in values:
            label = number(value, turn.say.language)
            hint = f"{LABEL_SEPARATOR}{turn.say(known[value])}" if value in known else ""
            offers[number(value, "en")] = label + hint
        return offers

    return suggest


async def _suggest_stops(turn: Turn, typed: str) -> dict[str, str]:
    offers = {typed: typed} if typed.strip() else {}
    for stops, hint in STOP_SUGGESTIONS.items():
        value = write_stops(stops, turn.say.language)
        offers[value] = f"{value}{LABEL_SEPARATOR}{turn.say(hint)}"
    return offers
