"""Going between the count model and the real LLM."""

from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.explore.versus import versus_card
from bot.cards.parts import Card
from bot.chat import runs
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.lab import Setup
from engine import Model
from engine.loading import DEFAULT_MODEL, LLM


@on(Action.VERSUS)
async def versus(turn: Turn, run_id: int) -> Reply:
    setup, model = await runs.load(turn, run_id)
    moved, other = await _on_the_other_model(turn, setup)

    def build() -> Card:
        pair = [setup.without_picks().replay(model), moved.replay(other)]
        counted, real = sorted(pair, key=lambda run: run.model.name == LLM)
        return versus_card(turn.say, run_id, counted, real, other.name)

    return await turn.compute(build, model if model.name == LLM else other)


@on(Action.SWITCH_MODEL)
async def switch(turn: Turn, run_id: int) -> Reply:
    setup, _ = await runs.load(turn, run_id)
    return await runs.show(turn, "generate", *await _on_the_other_model(turn, setup))


async def _on_the_other_model(turn: Turn, setup: Setup) -> tuple[Setup, Model]:
    other = await runs.named_model(turn, DEFAULT_MODEL if setup.model == LLM else LLM)
    context = min(setup.settings.context, other.max_context or setup.settings.context)
    moved = replace(setup.changed(context=context), model=other.name, fingerprint=other.fingerprint)
    return runs.fitted(moved), other
