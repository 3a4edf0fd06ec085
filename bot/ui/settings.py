"""Settings as cards show them."""

from collections.abc import Iterable

from bot.runs import wording as settings_text
from bot.ui import markdown as md
from bot.ui.speaker import Speaker
from engine import Generation, Model, SettingError, Settings
from engine.loading import DEFAULT_MODEL
from quizzes.wording import NO_BREAK, Text, number

SHAPING = ("temperature", "top_k", "top_p", "min_p", "frequency_penalty", "presence_penalty")
LONGEST_PROMPT = 100
_OFF = Settings(top_p=1)
_OPTIONAL = ("top_k", "top_p", "min_p", "frequency_penalty", "presence_penalty", "beams")

PROMPT = Text("Prompt : {prompt}", "Prompt: {prompt}")
EMPTY = Text("vide", "empty")
NONE = Text("aucun", "none")
UNKNOWN_CHARACTERS = Text(
    "Le modèle n’a jamais vu {characters} : il ne lit que ce qui vient après.",
    "The model has never seen {characters}: it reads only what comes after.",
)
MODEL = Text("modèle {name}", "model {name}")


def in_use(settings: Settings, names: Iterable[str]) -> list[str]:
    """`names`, without the filters and penalties that are switched off."""
    return [n for n in names if n not in _OPTIONAL or getattr(settings, n) != getattr(_OFF, n)]


def setting(say: Speaker, settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if name == "stop":
        shown = " | ".join(md.typed(stop, 16) for stop in value) or say(NONE)
    else:
        shown = str(value) if isinstance(value, int) else number(value, say.language)
    return f"{say(settings_text.IN_A_LINE[name]) if name in settings_text.IN_A_LINE else name}{NO_BREAK}{shown}"


def settings_line(say: Speaker, settings: Settings, names: Iterable[str]) -> str:
    return " · ".join(setting(say, settings, name) for name in in_use(settings, names))


def prompt_line(say: Speaker, prompt: str) -> str:
    shown = md.typed(prompt, LONGEST_PROMPT) if prompt else EMPTY
    return say(PROMPT, prompt=shown)


def recipe_lines(say: Speaker, run: Generation) -> str:
    """All that it takes to get this run again."""
    choosing = ("beams",) if run.settings.beams else (*SHAPING, "seed")
    limits = ["max_tokens", "stop"]
    if run.model.capabilities.max_context:
        limits.append("context")
    return md.lines(
        prompt_line(say, run.prompt),
        f"**{settings_line(say, run.settings, choosing)}**",
        md.small(
            settings_line(
                say,
                run.settings,
                limits,
            ),
            model_line(say, run.model),
        ),
    )


def model_line(say: Speaker, model: Model) -> str | None:
    return None if model.name == DEFAULT_MODEL else say(MODEL, name=md.code(model.name))


def unknown_note(say: Speaker, model: Model, prompt: str) -> str | None:
    if unknown := model.unknown_characters(prompt):
        return say(UNKNOWN_CHARACTERS, characters=md.code(md.head(unknown, 8)))
    return None


def problem_line(say: Speaker, error: SettingError) -> str:
    given = md.typed(error.given, 30) if isinstance(error.given, str) else error.given
    line = say(
        settings_text.NO_UPPER_LIMIT
        if error.name == "top_k"
        else settings_text.PROBLEMS[error.problem],
        name=say(settings_text.NAMES[error.name]),
        given=given,
        kind=settings_text.WHOLE_NUMBER if error.allowed.whole else settings_text.NUMBER,
        low=error.allowed.low,
        high=error.allowed.high,
    )
    return (
        f"{line} {say(settings_text.SHARE_EXAMPLE)}" if error.name in ("top_p", "min_p") else line
    )
