"""Going between the count model and the real LLM."""

from bot.cards.explore.versus import versus_card
from bot.chat import runs
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.runs.recipes import Recipe
from bot.ui.actions import Action
from bot.ui.cards import Card
from engine import Model
from engine.loading import DEFAULT_MODEL, LLM


@on(Action.VERSUS)
async def versus(turn: Turn, run_id: int) -> Reply:
    stored, model = await runs.load_text(turn, run_id)
    moved, other = await _on_the_other_model(turn, stored)

    def build() -> Card:
        pair = [stored.without_picks().replay(model), moved.replay(other)]
        counted, real = sorted(pair, key=lambda run: run.model.name == LLM)
        return versus_card(turn.say, run_id, counted, real, other.name)

    return await turn.compute(build, model if model.name == LLM else other)


@on(Action.SWITCH_MODEL)
async def switch(turn: Turn, run_id: int) -> Reply:
    stored, _ = await runs.load_text(turn, run_id)
    return await runs.show(turn, "generate", *await _on_the_other_model(turn, stored))


async def _on_the_other_model(turn: Turn, stored: Recipe) -> tuple[Recipe, Model]:
    other = await runs.named_model(turn, DEFAULT_MODEL if stored.model == LLM else LLM)
    context = stored.settings.context
    moved = stored.changed(context=min(context, other.capabilities.max_context or context)).on(
        other
    )
    return runs.fitted(moved, other), other
