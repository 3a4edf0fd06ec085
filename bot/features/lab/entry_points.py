"""Ways into the lab from other features' cards."""

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage
from bot.chat.turn import Turn
from bot.features.lab.actions import Action
from bot.features.lab.runs import View, named_model
from bot.features.lab.showing import NO_NOTE, show
from bot.features.lab.temperature import DEFAULT_TABLE
from bot.runs.recipes import Recipe
from bot.ui.cards import Card
from engine import Settings
from engine.loading import DEFAULT_MODEL
from engine.settings import DEFAULT_PROMPT, DEFAULTS


def start_id(view: View) -> str:
    """The id of a button that does what the bare command does."""
    return Action.START.id(view)


@on(Action.START)
async def start(turn: Turn, view: View) -> NewMessage:
    return NewMessage(await first_card(turn, view))


async def first_card(turn: Turn, view: View) -> Card:
    """What the bare command gives."""
    model = await named_model(turn, DEFAULT_MODEL)
    recipe = Recipe(DEFAULT_PROMPT, DEFAULTS) if view == "generate" else DEFAULT_TABLE
    return await show(turn, view, recipe.on(model), model, NO_NOTE)


async def open_case(
    turn: Turn, view: View, model_name: str, prompt: str, settings: Settings
) -> NewMessage:
    """A model that cannot write shows its distribution, whatever the view."""
    model = await named_model(turn, model_name)
    view = view if model.capabilities.writes_text else "temperature"
    return NewMessage(await show(turn, view, Recipe(prompt, settings).on(model), model, NO_NOTE))
