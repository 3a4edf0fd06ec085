"""Settings on a card: shown, edited and refused."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.runs import wording as text
from bot.runs.recipes import Draft, Recipe, Table
from bot.runs.typed import PENALTIES, as_typed, next_temperature
from bot.text import Speaker
from bot.text import lab as lab_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Field, Form, Row
from engine import Generation, Model, SettingError, Settings
from engine.loading import DEFAULT_MODEL
from quizzes.wording import NO_BREAK, number

FormName = Literal["main", "more", "beams", "table", "made-up", "model"]
# A form holds five fields, so the two penalties share one.
FORMS = {
    "main": ("prompt", "temperature", "top_k", "top_p", "seed"),
    "more": ("max_tokens", "stop", "context", "min_p", "penalties"),
    "beams": ("prompt", "beams", "max_tokens", "stop", "context"),
    "made-up": ("temperature", "top_k", "top_p", "min_p", "penalties"),
    "table": ("prompt", "temperature", "top_k", "top_p", "context"),
    "model": ("model", "prompt", "temperature", "top_p", "context"),
}
SHAPING = ("temperature", "top_k", "top_p", "min_p", "frequency_penalty", "presence_penalty")
LONGEST_PROMPT = 100
_OFF = Settings(top_p=1)
_OPTIONAL = ("top_k", "top_p", "min_p", "frequency_penalty", "presence_penalty", "beams")


def table_form(recipe: Recipe) -> FormName:
    return "made-up" if isinstance(recipe, Table) and recipe.made_up else "table"


def form_for(view: str, draft: Draft) -> FormName:
    """The first form that holds a refused value."""
    if "model" in draft.refused:
        return "model"
    forms: list[FormName] = (
        ["main", "more", "beams"] if view == "generate" else [table_form(draft.recipe)]
    )
    fields = {"penalties" if name in PENALTIES else name for name in draft.refused}
    return next((form for form in forms if fields.intersection(FORMS[form])), forms[0])


def in_use(settings: Settings, names: Iterable[str]) -> list[str]:
    """`names`, without the filters and penalties that are switched off."""
    return [n for n in names if n not in _OPTIONAL or getattr(settings, n) != getattr(_OFF, n)]


def setting(say: Speaker, settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if name == "stop":
        shown = " | ".join(md.typed(stop, 16) for stop in value) or say(lab_text.NONE)
    else:
        shown = str(value) if isinstance(value, int) else number(value, say.language)
    return f"{say(text.IN_A_LINE[name]) if name in text.IN_A_LINE else name}{NO_BREAK}{shown}"


def settings_line(say: Speaker, settings: Settings, names: Iterable[str]) -> str:
    return " · ".join(setting(say, settings, name) for name in in_use(settings, names))


def prompt_line(say: Speaker, prompt: str) -> str:
    shown = md.typed(prompt, LONGEST_PROMPT) if prompt else lab_text.EMPTY
    return say(lab_text.PROMPT, prompt=shown)


def recipe(say: Speaker, run: Generation) -> str:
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
    return None if model.name == DEFAULT_MODEL else say(lab_text.MODEL, name=md.code(model.name))


def unknown_note(say: Speaker, model: Model, prompt: str) -> str | None:
    if unknown := model.unknown_characters(prompt):
        return say(lab_text.UNKNOWN_CHARACTERS, characters=md.code(md.head(unknown, 8)))
    return None


def edit_buttons(say: Speaker, run_id: int) -> tuple[Button, Button]:
    return (
        Button(say(lab_text.EDIT), Action.EDIT.id("generate", run_id, "main"), emoji="✏️"),
        Button(say(text.MORE), Action.EDIT.id("generate", run_id, "more"), emoji="⚙️"),
    )


def heat_buttons(say: Speaker, view: str, run_id: int, temperature: float) -> list[Button]:
    return [
        Button(
            say(label),
            Action.HEAT.id(view, run_id, direction),
            emoji=emoji,
            disabled=next_temperature(temperature, direction) == temperature,
        )
        for label, emoji, direction in ((lab_text.COLDER, "❄️", -1), (lab_text.HOTTER, "🔥", 1))
    ]


def settings_fields(say: Speaker, draft: Draft, names: Iterable[str]) -> list[Field]:
    return [
        Field(
            name,
            say(text.NAMES[name]),
            say(text.HELP[name]),
            as_typed(draft, name, say.language),
            long=name == "prompt",
        )
        for name in names
    ]


def settings_form(say: Speaker, draft: Draft, form: FormName, submit_id: str) -> Form:
    title = say(text.MORE if form == "more" else text.FORM_TITLE)
    return Form(title, submit_id, settings_fields(say, draft, FORMS[form]))


def problem_line(say: Speaker, error: SettingError) -> str:
    given = md.typed(error.given, 30) if isinstance(error.given, str) else error.given
    line = say(
        text.NO_UPPER_LIMIT if error.name == "top_k" else text.PROBLEMS[error.problem],
        name=say(text.NAMES[error.name]),
        given=given,
        kind=text.WHOLE_NUMBER if error.allowed.whole else text.NUMBER,
        low=error.allowed.low,
        high=error.allowed.high,
    )
    return f"{line} {say(text.SHARE_EXAMPLE)}" if error.name in ("top_p", "min_p") else line


def refused_card(say: Speaker, problems: Sequence[str], correct_id: str) -> Card:
    return Card(
        [
            f"### ⚠️ {say(text.REFUSED_TITLE)}",
            *problems,
            md.small(say(text.NOTHING_LOST)),
            Row(Button(say(text.CORRECT), correct_id, "primary", "✏️")),
        ],
        "wrong",
    )
