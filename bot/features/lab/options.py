"""Settings as slash options."""

from contextlib import suppress

from bot.chat.slash import Suggester
from bot.chat.turn import Turn
from bot.runs import wording as settings_text
from bot.runs.typed import LABEL_SEPARATOR, write_stops
from corpus.own import model_name
from engine import SettingError
from engine.parsing import read_setting
from quizzes.wording import number


def typed_options(**options: object) -> dict[str, str]:
    return {name: str(value) for name, value in options.items() if value is not None}


def suggesters(*names: str) -> dict[str, Suggester]:
    special = {"stop": _suggest_stops, "model": _suggest_models}
    return {name: special.get(name) or _decimal_suggester(name) for name in names}


async def _suggest_models(turn: Turn, typed: str) -> dict[str, str]:
    return {name: name for name in turn.model_names if model_name(typed) in name}


def _decimal_suggester(name: str) -> Suggester:
    async def suggest(turn: Turn, typed: str) -> dict[str, str]:
        known = settings_text.SUGGESTIONS[name]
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
    for stops, hint in settings_text.STOP_SUGGESTIONS.items():
        value = write_stops(stops, turn.say.language)
        offers[value] = f"{value}{LABEL_SEPARATOR}{turn.say(hint)}"
    return offers
