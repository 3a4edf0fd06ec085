"""/temperature."""

from bot.chat import runs
from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.options import Typed, suggesters, typed_options
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.runs.recipes import Draft, Table
from bot.ui.actions import Action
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
        None if shaping else runs.show_temperatures,
    )
    return await runs.show_typed(turn, "temperature", base, typed, card)


COMMAND = Slash(
    "temperature", temperature, suggesters("model", "temperature", "top_p"), audience="lab"
)


@on(Action.GENERATE_FROM, edits_public=True)
async def generate_from(turn: Turn, run_id: int) -> Reply:
    """The text comes under the chart, seen by the same people."""
    recipe, model = await runs.load(turn, run_id)
    return NewMessage(await runs.show(turn, "generate", recipe, model), turn.public)
