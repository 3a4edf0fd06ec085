"""/temperature."""

from bot.cards.actions import Action
from bot.chat import runs
from bot.chat.clicks import on
from bot.chat.delivery import Aside, Reply
from bot.chat.options import Typed, suggesters, typed_options
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.lab import Setup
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
    typed = shaping | typed_options(prompt=prompt, context=context)
    chosen = await runs.named_model(turn, model)
    base = Setup(TABLE_PROMPT, TABLE_SETTINGS, chosen.name)
    setup = await runs.with_typed(turn, "temperature", base, chosen, typed)
    if shaping:
        return await runs.show(turn, "temperature", setup, chosen)
    return await runs.show_temperatures(turn, setup, chosen)


COMMAND = Slash(
    "temperature", temperature, suggesters("model", "temperature", "top_p"), audience="lab"
)


@on(Action.GENERATE_FROM, edits_public=True)
async def generate_from(turn: Turn, run_id: int) -> Reply:
    """The text comes under the chart, seen by the same people."""
    setup, model = await runs.load(turn, run_id)
    return Aside(await runs.show(turn, "generate", setup, model), turn.public)
