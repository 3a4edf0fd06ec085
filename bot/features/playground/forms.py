"""The forms that edit a run, and the error card that reopens a form after a refused value."""

from collections.abc import Iterable, Sequence

from bot.chat.turn import Refusal
from bot.features.playground.actions import Action
from bot.runs.recipes import Draft, Recipe, Table
from bot.runs.user_input import PENALTIES, as_typed, next_temperature
from bot.runs.wording import WORDING
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Button, Card, Field, Form, Row
from bot.ui.settings import SHAPING
from bot.ui.speaker import Speaker
from engine.settings import DEFAULTS, TABLE_SETTINGS, acting_on
from quizzes.wording import Text

_FIELDS_A_FORM = 5  # Discord's limit, which is also why the two penalties share a field
_MAIN = ("prompt", "temperature", "top_k", "top_p", "seed")
# Every other setting comes after these, in as many forms as it takes.
_OTHER_SETTINGS = [
    name
    for target in ("ending", "context", "temperature", "filter", "logits", "draw")
    for name in acting_on(target)
    if name not in _MAIN
]
ALL_FIELDS = (*_MAIN, *_OTHER_SETTINGS, *acting_on("search"), "model")


def _field_of(name: str) -> str:
    return "penalties" if name in PENALTIES else name


def _paged(form: str, names: Iterable[str]) -> dict[str, Sequence[str]]:
    """Split these settings into forms of five fields, named `form`, `form-2` and so on."""
    fields = list(dict.fromkeys(map(_field_of, names)))
    pages = [fields[it : it + _FIELDS_A_FORM] for it in range(0, len(fields), _FIELDS_A_FORM)]
    return {f"{form}-{n}" if n > 1 else form: page for n, page in enumerate(pages, 1)}


MORE_FORMS = _paged("more", _OTHER_SETTINGS)
_MADE_UP_FORMS = _paged("made-up", SHAPING)
FORMS: dict[str, Sequence[str]] = {
    "main": _MAIN,
    **MORE_FORMS,
    **_MADE_UP_FORMS,
    "beams": ("prompt", "beams", "max_tokens", "stop", "context"),
    "table": ("prompt", "temperature", "top_k", "top_p", "context"),
    "model": ("model", "prompt", "temperature", "top_p", "context"),
}

REFUSED_TITLE = Text("Un réglage à corriger", "A setting to correct")
NOTHING_LOST = Text("Tout ce que vous avez saisi est conservé.", "Everything you typed is kept.")
CORRECT = Text("Corriger", "Correct it")
FORM_TITLE = Text("Prompt et réglages", "Prompt and settings")
MORE = Text("Autres réglages", "More settings")
COLDER = Text("Plus froid", "Colder")
HOTTER = Text("Plus chaud", "Hotter")
READ = Text("Lire {count:caractère/caractères}", "Read {count:character/characters}")

# The lesson's table and its lab use different context lengths. A button switches between them.
OTHER_CONTEXT = {TABLE_SETTINGS.context: DEFAULTS.context, DEFAULTS.context: TABLE_SETTINGS.context}


def table_forms(recipe: Recipe) -> list[str]:
    return list(_MADE_UP_FORMS) if isinstance(recipe, Table) and recipe.made_up else ["table"]


def form_for(view: str, draft: Draft) -> str:
    """The first form that holds a refused value."""
    if "model" in draft.refused:
        return "model"
    forms = ["main", *MORE_FORMS, "beams"] if view == "generate" else table_forms(draft.recipe)
    fields = set(map(_field_of, draft.refused))
    return next((form for form in forms if fields.intersection(FORMS[form])), forms[0])


def more_buttons(say: Speaker, view: str, run_id: int, forms: Iterable[str]) -> list[Button]:
    return [
        Button(
            f"{say(MORE)} {n}" if n > 1 else say(MORE),
            Action.EDIT.id(view, run_id, form),
            emoji="⚙️",
        )
        for n, form in enumerate(forms, 1)
    ]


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


def context_button(say: Speaker, view: str, run_id: int, context: int) -> Button:
    other = OTHER_CONTEXT[context]
    return Button(say(READ, count=other), Action.CONTEXT.id(view, run_id, other), emoji="📏")


def settings_fields(say: Speaker, draft: Draft, names: Iterable[str]) -> list[Field]:
    return [
        Field(
            name,
            say(WORDING[name].label),
            say(WORDING[name].help),
            as_typed(draft, name, say.language),
            long=name == "prompt",
        )
        for name in names
    ]


def settings_form(say: Speaker, draft: Draft, form: str, submit_id: str) -> Form:
    if form not in FORMS:
        raise Refusal(common.STALE)
    title = say(MORE if form in MORE_FORMS else FORM_TITLE)
    return Form(title, submit_id, settings_fields(say, draft, FORMS[form]))


def refused_card(say: Speaker, problems: Sequence[str], correct_id: str) -> Card:
    return Card(
        [
            f"### ⚠️ {say(REFUSED_TITLE)}",
            *problems,
            md.small(say(NOTHING_LOST)),
            Row(Button(say(CORRECT), correct_id, "primary", "✏️")),
        ],
        "wrong",
    )
