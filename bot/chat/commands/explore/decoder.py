"""Be the decoder. Each pick stores the text so far, so undoing is only looking further back."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.explore.decoder import decoder_card, finished_card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.runs.recipes import UnfinishedText
from bot.store.tables import random_id
from bot.text import explore as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Card
from engine import Distribution, Generation, Model, generate, look_ahead
from engine.model import write
from engine.sampler import land
from quizzes.wording import Text


@on(Action.DECODE)
async def decode(turn: Turn, run_id: int, position: int) -> Reply:
    begun, model = await _up_to(turn, run_id, position)
    return await turn.compute(lambda: _card(turn, run_id, begun, model, None), model)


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
    begun, model = await _up_to(turn, run_id, position)
    return await runs.show(turn, "generate", begun, model)


async def _up_to(turn: Turn, run_id: int, position: int) -> tuple[UnfinishedText, Model]:
    run, model = await runs.load_text(turn, run_id)
    within(position, len(run.tokens) + 1)
    picked = tuple(place for place in run.picked if place < position)
    origin = run.origin if isinstance(run, UnfinishedText) else run_id
    begun = UnfinishedText.of(run, tokens=run.tokens[:position], picked=picked, origin=origin)
    return replace(begun, hand_written=None), model


async def _extend(
    turn: Turn, run_id: int, position: int, told: Text, choose: Callable[[Distribution], int]
) -> Reply:
    begun, model = await _up_to(turn, run_id, position)
    new_id = random_id()

    def build() -> tuple[UnfinishedText, Card]:
        distribution = look_ahead(model, begun.prompt, begun.settings, begun.tokens).distribution
        longer = replace(
            begun, tokens=(*begun.tokens, int(distribution.tokens[choose(distribution)]))
        )
        step = _so_far(longer, model).step(position)
        if not step.drawn:
            longer = replace(longer, picked=(*begun.picked, position))
        note = turn.say(told, token=md.token(step.token), share=step.probability)
        return longer, _card(turn, new_id, longer, model, note)

    longer, card = await turn.compute(build, model)
    await runs.save(turn, longer, new_id)
    return card


def _so_far(begun: UnfinishedText, model: Model) -> Generation:
    settings = replace(begun.settings, max_tokens=len(begun.tokens))
    return generate(model, begun.prompt, settings, prefix=begun.tokens)


def _card(turn: Turn, run_id: int, begun: UnfinishedText, model: Model, note: str | None) -> Card:
    if begun.tokens:
        run = _so_far(begun, model)
        if run.finish_reason == "stop" or len(run.tokens) >= begun.settings.max_tokens:
            return finished_card(turn.say, run_id, run)
    outlook = look_ahead(model, begun.prompt, begun.settings, begun.tokens)
    return decoder_card(turn.say, run_id, begun, write(model, begun.tokens), outlook, note)
