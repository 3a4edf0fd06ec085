"""Settings as slash options, with their suggestions."""

from collections.abc import Mapping
from contextlib import suppress

from bot.chat.slash import SlashOption, Suggester
from bot.chat.turn import Turn
from bot.features.playground.runs import View, model_names
from bot.runs.user_input import LABEL_SEPARATOR, read_model_name, write_stops
from bot.runs.wording import MODEL_HINTS, STOP_SUGGESTIONS, WORDING
from corpus.own_texts import model_name
from engine import SettingError, load_model
from engine.loading import SHIPPED_MODELS
from engine.parsing import read_setting
from engine.settings import RANGES
from quizzes.wording import Text, number

PRIVATE = SlashOption(
    "private", Text("Essayer sans rien poster", "Try it without posting anything"), bool
)


def setting_options(*names: str) -> list[SlashOption]:
    """An option for each setting. Decimals are text, as Discord can misread the number `0,8`."""
    return [
        SlashOption(
            name,
            WORDING[name].help,
            int if name in RANGES and RANGES[name].whole else str,
            _suggester(name),
        )
        for name in names
    ]


def table_options(*names: str) -> list[SlashOption]:
    """The options of /temperature, whose suggestions include models that write no text."""
    suggesters = {"model": _model_suggester("temperature"), "prompt": _suggest_prompts}
    return [
        option._replace(suggest=suggesters.get(option.name, option.suggest))
        for option in setting_options(*names)
    ]


def as_text(options: Mapping[str, object]) -> dict[str, str]:
    """The settings among a command's options, as if they had been typed in a form."""
    return {name: str(value) for name, value in options.items() if name != PRIVATE.name}


def _suggester(name: str) -> Suggester | None:
    if WORDING[name].suggestions:
        return _decimal_suggester(name)
    return {"stop": _suggest_stops, "model": _model_suggester("generate")}.get(name)


def _model_suggester(view: View) -> Suggester:
    async def suggest(turn: Turn, typed: str) -> dict[str, str]:
        hints = {name: LABEL_SEPARATOR + turn.say(hint) for name, hint in MODEL_HINTS.items()}
        names = [name for name in model_names(turn, view) if model_name(typed) in name]
        return {name: name + hints.get(name, "") for name in names}

    return suggest


async def _suggest_prompts(turn: Turn, typed: str) -> dict[str, str]:
    """Suggest the chosen model's prompts, if it has a list. Only shipped models load in time."""
    name = read_model_name(str(turn.interaction.namespace.model or ""))
    prompts = load_model(name).capabilities.only_prompts if name in SHIPPED_MODELS else ()
    offers = {it: it for it in prompts if typed.strip().casefold() in it.casefold()}
    return offers or ({typed: typed} if typed.strip() else {})


def _decimal_suggester(name: str) -> Suggester:
    async def suggest(turn: Turn, typed: str) -> dict[str, str]:
        known = WORDING[name].suggestions
        # What was typed comes first, even if invalid, because Enter picks the first suggestion.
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
