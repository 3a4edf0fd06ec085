"""The forms that edit a run, and the card that reopens one after a refusal."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.features.lab import wording as text
from bot.features.lab.actions import Action
from bot.runs import wording as settings_text
from bot.runs.recipes import Draft, Recipe, Table
from bot.runs.typed import PENALTIES, as_typed, next_temperature
from bot.ui import markdown as md
from bot.ui.cards import Button, Card, Field, Form, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Text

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

COLDER = Text("Plus froid", "Colder")
HOTTER = Text("Plus chaud", "Hotter")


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


def edit_buttons(say: Speaker, run_id: int) -> tuple[Button, Button]:
    return (
        Button(say(text.EDIT), Action.EDIT.id("generate", run_id, "main"), emoji="✏️"),
        Button(say(settings_text.MORE), Action.EDIT.id("generate", run_id, "more"), emoji="⚙️"),
    )


def heat_buttons(say: Speaker, view: str, run_id: int, temperature: float) -> list[Button]:
    return [
        Button(
            say(label),
            Action.HEAT.id(view, run_id, direction),
            emoji=emoji,
            disabled=next_temperature(temperature, direction) == temperature,
        )
        for label, emoji, direction in ((COLDER, "❄️", -1), (HOTTER, "🔥", 1))
    ]


def settings_fields(say: Speaker, draft: Draft, names: Iterable[str]) -> list[Field]:
    return [
        Field(
            name,
            say(settings_text.NAMES[name]),
            say(settings_text.HELP[name]),
            as_typed(draft, name, say.language),
            long=name == "prompt",
        )
        for name in names
    ]


def settings_form(say: Speaker, draft: Draft, form: FormName, submit_id: str) -> Form:
    title = say(settings_text.MORE if form == "more" else settings_text.FORM_TITLE)
    return Form(title, submit_id, settings_fields(say, draft, FORMS[form]))


def refused_card(say: Speaker, problems: Sequence[str], correct_id: str) -> Card:
    return Card(
        [
            f"### ⚠️ {say(settings_text.REFUSED_TITLE)}",
            *problems,
            md.small(say(settings_text.NOTHING_LOST)),
            Row(Button(say(settings_text.CORRECT), correct_id, "primary", "✏️")),
        ],
        "wrong",
    )
