"""Be the decoder. Each pick stores the text so far, so undoing is only looking further back."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.explore.decoder import decoder_card, finished_card
from bot.cards.parts import Card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.lab import Setup
from bot.store.tables import random_id
from engine import Distribution, Model, generate, look_ahead
from engine.model import write
from engine.sampler import land


@on(Action.DECODE)
async def decode(turn: Turn, run_id: int, position: int) -> Reply:
    setup, model = await _up_to(turn, run_id, position)
    return await turn.compute(model, lambda: _card(turn, run_id, setup, model))


@on(Action.PICK)
async def pick(turn: Turn, run_id: int, position: int, rank: int) -> Reply:
    return await _extend(turn, run_id, position, lambda it: within(rank, len(it.tokens)))


@on(Action.SPIN_ONCE)
async def spin_once(turn: Turn, run_id: int, position: int) -> Reply:
    """A fresh draw, not the seed's: spinning again after an undo should be able to differ."""
    draw = turn.app.rng.random()
    return await _extend(turn, run_id, position, lambda it: land(it.wheel, draw))


@on(Action.FINISH)
async def finish(turn: Turn, run_id: int, position: int) -> Reply:
    setup, model = await _up_to(turn, run_id, position)
    return await runs.show(turn, "generate", setup, model)


async def _up_to(turn: Turn, run_id: int, position: int) -> tuple[Setup, Model]:
    setup, model = await runs.load(turn, run_id)
    within(position, len(setup.tokens) + 1)
    return replace(setup, tokens=setup.tokens[:position], picked=min(setup.picked, position)), model


async def _extend(
    turn: Turn, run_id: int, position: int, choose: Callable[[Distribution], int]
) -> Reply:
    setup, model = await _up_to(turn, run_id, position)
    new_id = random_id()

    def build() -> tuple[Setup, Card]:
        distribution = look_ahead(model, setup.prompt, setup.settings, setup.tokens).distribution
        token = int(distribution.tokens[choose(distribution)])
        longer = replace(setup, tokens=(*setup.tokens, token), picked=position + 1)
        return longer, _card(turn, new_id, longer, model)

    longer, card = await turn.compute(model, build)
    await runs.save(turn, longer, new_id)
    return card


def _card(turn: Turn, run_id: int, setup: Setup, model: Model) -> Card:
    tokens, settings = setup.tokens, setup.settings
    if tokens:
        run = generate(
            model, setup.prompt, replace(settings, max_tokens=len(tokens)), prefix=tokens
        )
        if run.finish_reason == "stop" or len(tokens) >= settings.max_tokens:
            return finished_card(turn.say, run_id, run)
    outlook = look_ahead(model, setup.prompt, settings, tokens)
    prompt = model.normalise(setup.prompt)
    return decoder_card(turn.say, run_id, len(tokens), prompt, write(model, tokens), outlook)
