"""/temperature."""

from bot.chat.clicks import on, within
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features.playground.actions import Action
from bot.features.playground.audience import is_public
from bot.features.playground.channel_copy import allow_showing
from bot.features.playground.options import PRIVATE, as_text, table_options
from bot.features.playground.recipe_card import NO_NOTE, show, show_typed
from bot.features.playground.runs import load
from bot.runs.recipes import Draft, Table
from bot.ui.settings import SHAPING
from engine.settings import TABLE_PROMPT, TABLE_SETTINGS
from quizzes.wording import Text

DEFAULT_TABLE = Table(TABLE_PROMPT, TABLE_SETTINGS)


async def temperature(turn: Turn, **options: object) -> Reply:
    return await show_typed(turn, "temperature", Draft(DEFAULT_TABLE), as_text(options))


COMMAND = Slash(
    "temperature",
    Text("Voir l’effet des réglages", "See what the settings do"),
    temperature,
    [*table_options("temperature", "prompt", "top_k", "top_p", "context", "model"), PRIVATE],
    audience=is_public,
)


@on(Action.GENERATE_FROM, edits_public=True)
async def generate_from(turn: Turn, run_id: int) -> Reply:
    """Post the generated text as a new message, public if the chart is."""
    recipe, model = await load(turn, run_id)
    return NewMessage(await show(turn, "generate", recipe, model), turn.public)


@on(Action.OTHER_PROMPT, edits_public=True)
async def other_prompt(turn: Turn, run_id: int, place: int) -> Reply:
    recipe, model = await load(turn, run_id)
    prompts = model.capabilities.only_prompts
    recipe = recipe.changed(prompts[within(place, len(prompts))])
    return await show(turn, "temperature", recipe, model)


@on(Action.THREE_TEMPERATURES, edits_public=True)
async def three_temperatures(turn: Turn, run_id: int) -> Reply:
    recipe, model = await load(turn, run_id)
    neutral = {name: getattr(TABLE_SETTINGS, name) for name in SHAPING}
    return await show(turn, "temperature", recipe.changed(**neutral), model)


@on(Action.TABLE)
async def open_table(turn: Turn, run_id: int) -> Reply:
    return await show(turn, "temperature", *await load(turn, run_id), NO_NOTE)


allow_showing(Action.TABLE)
