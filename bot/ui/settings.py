"""Settings as cards show them."""

import re
from collections.abc import Iterable, Sequence

from bot.runs.user_input import PENALTIES
from bot.runs.wording import WORDING, short_name
from bot.ui import markdown as md
from bot.ui.speaker import Speaker
from engine import Generation, Model, SettingError, Settings
from engine.loading import DEFAULT_MODEL
from engine.parsing import read_number
from engine.settings import LARGEST_INTEGER, MAX_STOP_LENGTH, SETTINGS, acting_on
from quizzes.wording import NO_BREAK, Text, number

SHAPING = acting_on("temperature", "filter", "logits")
LONGEST_PROMPT = 100

PROMPT = Text("Prompt : {prompt}", "Prompt: {prompt}")
EMPTY = Text("vide", "empty")
NONE = Text("aucun", "none")
UNKNOWN_CHARACTERS = Text(
    "Le modèle n’a jamais vu {characters} : il ne lit que ce qui vient après.",
    "The model has never seen {characters}: it reads only what comes after.",
)
MODEL = Text("modèle {name}", "model {name}")
RECORDED_FROM = Text(
    "Logits enregistrés d’un vrai LLM : {credit}", "Recorded logits of a real LLM: {credit}"
)
NUMBER = Text("un nombre", "a number")
WHOLE_NUMBER = Text("un nombre entier", "a whole number")
PROBLEMS = {
    "range": Text(
        "**{name}** : {given} ne convient pas. Il faut {kind} de {low} à {high}.",
        "**{name}**: {given} will not do. It takes {kind} from {low} to {high}.",
    ),
    "too_long": Text(
        "**{name}** : {given} caractères, c’est trop. La limite est de {high}.",
        "**{name}**: {given} characters is too long. The limit is {high}.",
    ),
    "too_many": Text(
        "**{name}** : il y en a {given}. Gardez-en {high} au plus.",
        "**{name}**: there are {given}. Keep {high} at most.",
    ),
    "empty": Text(
        "**{name}** : l’une est vide. Écrivez au moins un caractère.",
        "**{name}**: one is empty. Write at least one character.",
    ),
}
NO_UPPER_LIMIT = Text(
    "**{name}** : {given} ne convient pas. Il faut un nombre entier, 0 ou plus.",
    "**{name}**: {given} will not do. It takes a whole number, 0 or more.",
)
BOTH_PENALTIES = Text(
    "Dans le formulaire, un `;` sépare les deux pénalités : `0,5 ; 0`.",
    "In the form, a `;` goes between the two penalties: `0.5 ; 0`.",
)
ONE_STOP = Text(
    "{stop} compte pour une seule séquence d’arrêt. Pour en donner plusieurs, séparez-les par `|`.",
    "{stop} counts as one stop sequence. To give several, put `|` between them.",
)
SHARE_EXAMPLE = Text("Par exemple `0,9` ou `90 %`.", "For example `0.9` or `90%`.")


def in_use(settings: Settings, names: Iterable[str]) -> list[str]:
    """`names`, without the filters and penalties that are switched off."""
    return [n for n in names if not SETTINGS[n].is_off(getattr(settings, n))]


def setting(say: Speaker, settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if name == "stop":
        shown = " | ".join(md.typed(stop, MAX_STOP_LENGTH) for stop in value) or say(NONE)
    else:
        shown = str(value) if isinstance(value, int) else number(value, say.language)
    return f"{say(short_name(name))}{NO_BREAK}{shown}"


def settings_line(say: Speaker, settings: Settings, names: Iterable[str]) -> str:
    return " · ".join(setting(say, settings, name) for name in in_use(settings, names))


def prompt_line(say: Speaker, prompt: str) -> str:
    shown = md.typed(prompt, LONGEST_PROMPT) if prompt else EMPTY
    return say(PROMPT, prompt=shown)


def recipe_lines(say: Speaker, run: Generation) -> str:
    """The prompt, settings and model that reproduce this run, as lines of a card."""
    choosing = acting_on("search") if run.settings.beams else (*SHAPING, *acting_on("draw"))
    limits = acting_on("ending")
    if run.model.capabilities.max_context:
        limits += acting_on("context")
    return md.lines(
        prompt_line(say, run.prompt),
        f"**{settings_line(say, run.settings, choosing)}**",
        md.small(settings_line(say, run.settings, limits), model_line(say, run.model)),
        md.small(_list_like_stop(say, run.settings.stop)),
    )


def _list_like_stop(say: Speaker, stops: Sequence[str]) -> str | None:
    if len(stops) == 1 and re.search(r"\S ?[,;] ?\S", stops[0]):
        return say(ONE_STOP, stop=md.typed(stops[0], 16))
    return None


def model_line(say: Speaker, model: Model) -> str | None:
    if credit := model.capabilities.credit:
        return say(RECORDED_FROM, credit=credit)
    return None if model.name == DEFAULT_MODEL else say(MODEL, name=md.code(model.name))


def unknown_note(say: Speaker, model: Model, prompt: str) -> str | None:
    if unknown := model.unknown_characters(prompt):
        return say(UNKNOWN_CHARACTERS, characters=md.code(md.head(unknown, 8)))
    return None


def problem_line(say: Speaker, error: SettingError) -> str:
    declared = SETTINGS.get(error.name)  # None if the error is about the prompt
    unbounded = declared and declared.acts_on == "filter" and error.allowed.high == LARGEST_INTEGER
    line = say(
        NO_UPPER_LIMIT if unbounded else PROBLEMS[error.problem],
        name=say(WORDING[error.name].label),
        given=md.typed(error.given, 30) if isinstance(error.given, str) else error.given,
        kind=WHOLE_NUMBER if error.allowed.whole else NUMBER,
        low=error.allowed.low,
        high=error.allowed.high,
    )
    if error.name in PENALTIES and read_number(str(error.given)) is None:
        return f"{line} {say(BOTH_PENALTIES)}"
    return f"{line} {say(SHARE_EXAMPLE)}" if declared and declared.share else line
