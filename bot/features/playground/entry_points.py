"""Ways into the lab from other features' cards."""

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage
from bot.chat.turn import Turn
from bot.features.playground.actions import Action
from bot.features.playground.recipe_card import NO_NOTE, show
from bot.features.playground.runs import View, model_of
from bot.features.playground.temperature import DEFAULT_TABLE
from bot.runs.recipes import Recipe
from bot.ui.cards import Card
from engine.settings import DEFAULT_PROMPT, DEFAULTS


def start_id(view: View) -> str:
    """The id of a button that acts like /generate or /temperature with no options."""
    return Action.START.id(view)


@on(Action.START)
async def start(turn: Turn, view: View) -> NewMessage:
    recipe = Recipe(DEFAULT_PROMPT, DEFAULTS) if view == "generate" else DEFAULT_TABLE
    return NewMessage(await open_case(turn, view, recipe))


async def open_case(turn: Turn, view: View, recipe: Recipe) -> Card:
    """Open a new lab card on this recipe, such as the example of another feature's card."""
    model = await model_of(turn, recipe, view=view)
    return await show(turn, view, recipe.on(model), model, NO_NOTE)
