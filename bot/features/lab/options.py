"""Settings as slash options, with their suggestions."""

from collections.abc import Mapping
from contextlib import suppress

from bot.chat.slash import SlashOption, Suggester
from bot.chat.turn import Turn
from bot.features.lab.runs import means_recording, model_names
from bot.runs.user_input import LABEL_SEPARATOR, write_stops
from bot.runs.wording import STOP_SUGGESTIONS, WORDING
from corpus.own import model_name
from engine import SettingError
from engine.parsing import read_setting
from engine.recorded import PROMPTS
from engine.settings import RANGES
from quizzes.wording import Text, number

PRIVATE = SlashOption(
    "private", Text("Essayer sans rien poster", "Try it without posting anything"), bool
)
RECORDING = Text("un vrai LLM, enregistré", "a real LLM, recorded")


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
    """The options of /temperature, which also suggest the recording and its prompts."""
    suggesters = {"model": _suggest_any_model, "prompt": _suggest_recorded_prompts}
    return [
        option._replace(suggest=suggesters.get(option.name, option.suggest))
        for option in setting_options(*names)
    ]


def as_text(options: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in options.items()}


def _suggester(name: str) -> Suggester | None:
    if WORDING[name].suggestions:
        return _decimal_suggester(name)
    return {"stop": _suggest_stops, "model": _suggest_models}.get(name)


async def _suggest_models(turn: Turn, typed: str) -> dict[str, str]:
    return {name: name for name in turn.model_names if model_name(typed) in name}


async def _suggest_any_model(turn: Turn, typed: str) -> dict[str, str]:
    hint = f"{LABEL_SEPARATOR}{turn.say(RECORDING)}"
    return {
        name: name + hint if means_recording(turn, name) else name
        for name in model_names(turn)
        if model_name(typed) in name
    }


async def _suggest_recorded_prompts(turn: Turn, typed: str) -> dict[str, str]:
    model = str(turn.interaction.namespace.model or "").partition(LABEL_SEPARATOR)[0]
    recorded = PROMPTS if means_recording(turn, model) else ()
    offers = {it: it for it in recorded if typed.strip().casefold() in it.casefold()}
    return offers or ({typed: typed} if typed.strip() else {})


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
