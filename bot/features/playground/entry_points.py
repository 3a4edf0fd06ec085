"""Ways into the lab from other features' cards."""

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage
from bot.chat.turn import Turn
from bot.features.playground.actions import Action
from bot.features.playground.recipe_card import NO_NOTE, show
from bot.features.playground.runs import View, model_of, named_model
from bot.features.playground.temperature import DEFAULT_TABLE
from bot.runs.recipes import Recipe
from bot.ui.cards import Card
from engine.loading import DEFAULT_MODEL
from engine.settings import DEFAULT_PROMPT, DEFAULTS


def start_id(view: View) -> str:
    """The id of a button that acts like /generate or /temperature with no options."""
    return Action.START.id(view)


@on(Action.START)
async def start(turn: Turn, view: View) -> NewMessage:
    return NewMessage(await first_card(turn, view))


async def first_card(turn: Turn, view: View) -> Card:
    """The card of /generate or /temperature with no options."""
    model = await named_model(turn, DEFAULT_MODEL)
    recipe = Recipe(DEFAULT_PROMPT, DEFAULTS) if view == "generate" else DEFAULT_TABLE
    return await show(turn, view, recipe.on(model), model, NO_NOTE)


async def open_case(turn: Turn, view: View, recipe: Recipe) -> Card:
    """Open a new lab card on the example that another feature's card shows."""
    model = await model_of(turn, recipe, recipe.model, view)
    return await show(turn, view, recipe.on(model), model, NO_NOTE)
