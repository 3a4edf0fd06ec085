"""The same prompt and seed under other settings."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from bot.cards.actions import Action
from bot.cards.explore.compare import comparison_card, sweep_card
from bot.cards.explore.faults import faults_card
from bot.cards.parts import Card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.lab import Setup
from bot.text import common
from bot.text import explore as text
from engine import Model, Settings, generate
from engine.analysis import FaultRates, fault_rates

_SWEPT_TEMPERATURES = (0, 0.5, 1, 1.5, 2)
_CHARTED_TEMPERATURES = [step / 4 for step in range(9)]
_CHART_SEEDS = range(50)
_CHART_LENGTH = 80


@on(Action.COMPARE)
async def compare(turn: Turn, run_id: int, change: int) -> Reply:
    setup, model = await runs.load(turn, run_id)
    changes = one_change_away(setup.settings, model)
    _, other = changes[within(change, len(changes))]

    def build() -> Card:
        # Tokens picked by hand would be a second difference.
        own = setup.without_picks().replay(model)
        pair = own, generate(model, setup.prompt, other)
        return comparison_card(turn.say, run_id, pair, changes, change, _picks_note(turn, setup))

    return await turn.compute(build, model)


@on(Action.OPEN_CHANGED)
async def open_changed(turn: Turn, run_id: int, change: int) -> Reply:
    setup, model = await runs.load(turn, run_id)
    changes = one_change_away(setup.settings, model)
    name, other = changes[within(change, len(changes))]
    return await runs.show(turn, "generate", setup.changed(**{name: getattr(other, name)}), model)


@on(Action.SWEEP)
async def sweep(turn: Turn, run_id: int, name: Literal["temperature", "context"]) -> Reply:
    setup, model = await runs.load(turn, run_id)
    values = _SWEPT_TEMPERATURES if name == "temperature" else range((model.max_context or 0) + 1)

    def build() -> Card:
        swept = [
            runs.fitted(setup, len(values)).changed(**{name: value}).replay(model)
            for value in values
        ]
        return sweep_card(turn.say, run_id, name, swept, _picks_note(turn, setup))

    return await turn.compute(build, model)


@on(Action.FAULTS)
async def faults(turn: Turn, run_id: int) -> Reply:
    setup, model = await runs.load(turn, run_id)
    if model.max_context is None:
        raise Refusal(common.STALE)
    method = turn.say(text.RATES_METHOD, seeds=len(_CHART_SEEDS), length=_CHART_LENGTH)

    def build() -> Card:
        rates = _rates(model, setup.prompt, _as_charted(setup.settings))
        run, greedy = setup.replay(model), setup.replay_greedy(model)
        return faults_card(turn.say, run_id, run, greedy, rates, method)

    return await turn.compute(build, model)


def _as_charted(settings: Settings) -> Settings:
    """Texts of one length, since a longer one repeats more words."""
    return replace(settings, max_tokens=_CHART_LENGTH, stop=(), temperature=0, seed=None)


@lru_cache(maxsize=32)
def _rates(model: Model, prompt: str, settings: Settings) -> list[FaultRates]:
    """The lab's slowest work, and a class mostly asks for the same."""
    return fault_rates(model, prompt, settings, _CHARTED_TEMPERATURES, _CHART_SEEDS)


def one_change_away(settings: Settings, model: Model) -> list[tuple[str, Settings]]:
    contexts = [settings.context - 1, settings.context + 1] if model.max_context else []
    choices: dict[str, list[Any]] = {
        "temperature": [1, 0.5, 1.5, 0, 2],
        "top_p": [1, 0.9, 0.5],
        "top_k": [0, 3],
        "min_p": [0, 0.2],
        "frequency_penalty": [0, 0.5],
        "context": [it for it in contexts if 0 <= it <= (model.max_context or 0)],
    }
    return [
        (name, replace(settings, **{name: value}))
        for name, values in choices.items()
        for value in values
        if value != getattr(settings, name)
    ]


def _picks_note(turn: Turn, setup: Setup) -> str | None:
    return turn.say(text.WITHOUT_PICKS) if setup.picked else None
