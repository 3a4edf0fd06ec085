"""Be the decoder. Each pick stores the text so far, so undoing is only looking further back."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards import markdown as md
from bot.cards.actions import Action
from bot.cards.explore.decoder import decoder_card, finished_card
from bot.cards.parts import Card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.lab import Setup
from bot.store.tables import random_id
from bot.text import explore as text
from engine import Distribution, Generation, Model, generate, look_ahead
from engine.model import write
from engine.sampler import land
from quizzes.wording import Text


@on(Action.DECODE)
async def decode(turn: Turn, run_id: int, position: int) -> Reply:
    setup, model = await _up_to(turn, run_id, position)
    return await turn.compute(lambda: _card(turn, run_id, setup, model, None), model)


@on(Action.PICK)
async def pick(turn: Turn, run_id: int, position: int, rank: int) -> Reply:
    return await _extend(
        turn, run_id, position, text.YOU_PICKED, lambda it: within(rank, len(it.tokens))
    )


@on(Action.SPIN_ONCE)
async def spin_once(turn: Turn, run_id: int, position: int) -> Reply:
    """A fresh draw, not the seed's: spinning again after an undo should be able to differ."""
    draw = turn.app.rng.random()
    return await _extend(turn, run_id, position, text.YOU_SPUN, lambda it: land(it.wheel, draw))


@on(Action.FINISH)
async def finish(turn: Turn, run_id: int, position: int) -> Reply:
    setup, model = await _up_to(turn, run_id, position)
    return await runs.show(turn, "generate", replace(setup, origin=0), model)


async def _up_to(turn: Turn, run_id: int, position: int) -> tuple[Setup, Model]:
    setup, model = await runs.load(turn, run_id)
    within(position, len(setup.tokens) + 1)
    picked = tuple(place for place in setup.picked if place < position)
    return replace(
        setup, tokens=setup.tokens[:position], picked=picked, origin=setup.origin or run_id
    ), model


async def _extend(
    turn: Turn, run_id: int, position: int, told: Text, choose: Callable[[Distribution], int]
) -> Reply:
    setup, model = await _up_to(turn, run_id, position)
    new_id = random_id()

    def build() -> tuple[Setup, Card]:
        distribution = look_ahead(model, setup.prompt, setup.settings, setup.tokens).distribution
        longer = replace(
            setup, tokens=(*setup.tokens, int(distribution.tokens[choose(distribution)]))
        )
        step = _so_far(longer, model).step(position)
        if not step.drawn:
            longer = replace(longer, picked=(*setup.picked, position))
        note = turn.say(told, token=md.token(step.token), share=step.probability)
        return longer, _card(turn, new_id, longer, model, note)

    longer, card = await turn.compute(build, model)
    await runs.save(turn, longer, new_id)
    return card


def _so_far(setup: Setup, model: Model) -> Generation:
    settings = replace(setup.settings, max_tokens=len(setup.tokens))
    return generate(model, setup.prompt, settings, prefix=setup.tokens)


def _card(turn: Turn, run_id: int, setup: Setup, model: Model, note: str | None) -> Card:
    if setup.tokens:
        run = _so_far(setup, model)
        if run.finish_reason == "stop" or len(run.tokens) >= setup.settings.max_tokens:
            return finished_card(turn.say, run_id, run)
    outlook = look_ahead(model, setup.prompt, setup.settings, setup.tokens)
    return decoder_card(turn.say, run_id, setup, write(model, setup.tokens), outlook, note)
