"""Storing a run, and finding it again with its model."""

from dataclasses import replace
from typing import Literal, TypeVar

from bot.chat.turn import Refusal, Turn
from bot.runs.recipes import Draft, Recipe, Table, TextRun
from bot.store import runs as stored_runs
from bot.store.expiry import KEPT_DAYS
from bot.store.tables import random_id
from bot.ui import markdown as md
from bot.ui import wording as common
from corpus.own_texts import model_name
from engine import Model, load_model
from engine.loading import DEFAULT_MODEL, LLM, SHIPPED_MODELS
from engine.table_model import TableModel
from quizzes.wording import Text

View = Literal["generate", "temperature"]
_Recipe = TypeVar("_Recipe", bound=Recipe)

EXPIRED = Text(
    "Cet essai n’existe plus : il a plus de {days} jours, ou son auteur l’a effacé. "
    "Refaites-le avec `/generate` et les réglages affichés sur la carte.",
    "This run is gone: it is over {days} days old, or its author erased it. "
    "Make it again with `/generate` and the settings shown on the card.",
)
WAS_CUT = Text(
    "Cette carte ne montre qu’une partie de ce que son auteur a écrit : elle lui est donc "
    "réservée. Faites la vôtre avec `/generate` ou `/temperature`.",
    "This card shows only part of what its author wrote, so only they can use it. "
    "Make your own with `/generate` or `/temperature`.",
)
MODEL_CHANGED = Text(
    "Le modèle {model} a changé ou a été retiré depuis cet essai, qui ne peut donc plus être "
    "rejoué. Lancez-en un nouveau avec `/generate`.",
    "The model {model} has changed or been removed since this run, so it cannot be replayed. "
    "Start a new one with `/generate`.",
)
UNKNOWN_MODEL = Text(
    "Il n’y a pas de modèle {given} ici. Choisissez parmi : {names}.",
    "There is no model {given} here. Choose from: {names}.",
)
CLASSES_ONLY = Text(
    "Le LLM est réservé aux classes : utilisez-le dans un serveur du cours "
    "(`MINILAB_COURSE_GUILDS`).",
    "The LLM is for the classes only: use it in one of the course’s servers "
    "(`MINILAB_COURSE_GUILDS`).",
)


async def save(turn: Turn, run: Recipe | Draft, run_id: int | None = None) -> int:
    run_id = run_id or random_id()
    await turn.app.db.write(stored_runs.save_run, run_id, turn.user_id, run, turn.app.now())
    return run_id


async def load_draft(turn: Turn, run_id: int) -> Draft:
    """A stored run of any kind, as a draft that can fill a form."""
    try:
        found = await turn.app.db.read(stored_runs.find_run, run_id, turn.app.now(), turn.user_id)
    except stored_runs.AuthorOnly:
        raise Refusal(WAS_CUT) from None
    if found is None:
        raise Refusal(EXPIRED, days=KEPT_DAYS)
    draft = found if isinstance(found, Draft) else Draft(found)
    recipe = draft.recipe
    made_up = isinstance(recipe, Table) and recipe.made_up
    if not made_up and recipe.model not in model_names(turn):
        raise Refusal(MODEL_CHANGED, model=md.code(recipe.model))
    return draft


async def load(turn: Turn, run_id: int) -> tuple[Recipe, Model]:
    recipe = (await load_draft(turn, run_id)).recipe
    return recipe, await model_as_it_was(turn, recipe)


async def model_as_it_was(turn: Turn, recipe: Recipe) -> Model:
    model = await model_of(turn, recipe)
    if model.fingerprint != recipe.fingerprint:
        raise Refusal(MODEL_CHANGED, model=md.code(recipe.model))
    return model


async def load_text(turn: Turn, run_id: int) -> tuple[TextRun, Model]:
    recipe, model = await load(turn, run_id)
    if not isinstance(recipe, TextRun):
        raise Refusal(common.STALE)
    return recipe, model


def model_names(turn: Turn, view: View = "temperature") -> list[str]:
    """The models that this person may use, and that can make this view's card."""
    shipped = [
        name
        for name in SHIPPED_MODELS
        if view == "temperature" or load_model(name).capabilities.writes_text
    ]
    return list(dict.fromkeys([*turn.model_names, *shipped]))


async def named_model(turn: Turn, typed: str, view: View = "temperature") -> Model:
    """The model of that name, or a refusal that lists the models that work in `view`."""
    name = model_name(typed) or DEFAULT_MODEL
    if name == LLM and turn.app.llm and not turn.has_llm:
        raise Refusal(common.MODEL_UNAVAILABLE if turn.in_class else CLASSES_ONLY)
    if name not in model_names(turn):
        names = ", ".join(map(md.code, model_names(turn, view)[:20]))
        raise Refusal(UNKNOWN_MODEL, given=md.typed(name), names=names)
    return await turn.model(name)


async def model_of(
    turn: Turn, recipe: Recipe, typed: str | None = None, view: View = "temperature"
) -> Model:
    """The model whose name was `typed`, or else the recipe's own."""
    if isinstance(recipe, Table) and recipe.made_up:
        return TableModel(recipe.made_up)
    return await named_model(turn, recipe.model if typed is None else typed, view)


def fitted(recipe: _Recipe, model: Model, texts: int = 1) -> _Recipe:
    """The recipe, with `max_tokens` lowered until `texts` such texts fit the model's budget."""
    budget, settings = model.capabilities.token_budget, recipe.settings
    if budget is None:
        return recipe
    longest = min(settings.max_tokens, budget // (texts * (settings.beams or 1)))
    return replace(recipe, settings=replace(settings, max_tokens=longest))
