"""/temperature."""

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash, Typed
from bot.chat.turn import Turn
from bot.features.lab.actions import Action
from bot.features.lab.options import suggesters, typed_options
from bot.features.lab.runs import load
from bot.features.lab.showing import show, show_temperatures, show_typed
from bot.runs.recipes import Draft, Table
from engine.settings import TABLE_PROMPT, TABLE_SETTINGS


async def temperature(
    turn: Turn,
    temperature: Typed = None,
    prompt: Typed = None,
    top_k: int | None = None,
    top_p: Typed = None,
    context: int | None = None,
    model: str | None = None,
) -> Reply:
    shaping = typed_options(temperature=temperature, top_k=top_k, top_p=top_p)
    typed = shaping | typed_options(prompt=prompt, context=context, model=model)
    base, card = (
        Draft(Table(TABLE_PROMPT, TABLE_SETTINGS)),
        None if shaping else show_temperatures,
    )
    return await show_typed(turn, "temperature", base, typed, card)


COMMAND = Slash(
    "temperature", temperature, suggesters("model", "temperature", "top_p"), audience="lab"
)


@on(Action.GENERATE_FROM, edits_public=True)
async def generate_from(turn: Turn, run_id: int) -> Reply:
    """The text comes under the chart, seen by the same people."""
    recipe, model = await load(turn, run_id)
    return NewMessage(await show(turn, "generate", recipe, model), turn.public)
