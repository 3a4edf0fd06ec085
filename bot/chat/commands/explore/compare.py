"""The same prompt and seed under other settings."""

from dataclasses import replace
from typing import Any, Literal

from bot.cards.explore.compare import comparison_card, sweep_card
from bot.cards.explore.faults import faults_card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.runs.recipes import TextRun
from bot.text import common
from bot.text import explore as text
from bot.ui.actions import Action
from bot.ui.cards import Card
from engine import Model, Settings, generate
from engine.analysis import FaultRates, fault_rates

_SWEPT_TEMPERATURES = (0, 0.5, 1, 1.5, 2)
_CHARTED_TEMPERATURES = [step / 4 for step in range(9)]
_CHART_SEEDS = range(50)
_CHART_LENGTH = 80
_RATES_KEPT = 32
_known_rates: dict[tuple[str, str, Settings], list[FaultRates]] = {}


@on(Action.COMPARE)
async def compare(turn: Turn, run_id: int, change: int) -> Reply:
    stored, model = await runs.load_text(turn, run_id)
    changes = one_change_away(stored.settings, model)
    _, other = changes[within(change, len(changes))]

    def build() -> Card:
        # Tokens picked by hand would be a second difference.
        own = stored.without_picks().replay(model)
        pair = own, generate(model, stored.prompt, other)
        return comparison_card(turn.say, run_id, pair, changes, change, _picks_note(turn, stored))

    return await turn.compute(build, model)


@on(Action.OPEN_CHANGED)
async def open_changed(turn: Turn, run_id: int, change: int) -> Reply:
    stored, model = await runs.load_text(turn, run_id)
    changes = one_change_away(stored.settings, model)
    name, other = changes[within(change, len(changes))]
    return await runs.show(turn, "generate", stored.changed(**{name: getattr(other, name)}), model)


@on(Action.SWEEP)
async def sweep(turn: Turn, run_id: int, name: Literal["temperature", "context"]) -> Reply:
    stored, model = await runs.load_text(turn, run_id)
    values = (
        _SWEPT_TEMPERATURES
        if name == "temperature"
        else range((model.capabilities.max_context or 0) + 1)
    )

    def build() -> Card:
        swept = [
            runs.fitted(stored, model, len(values)).changed(**{name: value}).replay(model)
            for value in values
        ]
        return sweep_card(turn.say, run_id, name, swept, _picks_note(turn, stored))

    return await turn.compute(build, model)


@on(Action.FAULTS)
async def faults(turn: Turn, run_id: int) -> Reply:
    stored, model = await runs.load_text(turn, run_id)
    if not model.capabilities.knows_words:
        raise Refusal(common.STALE)
    method = turn.say(text.RATES_METHOD, seeds=len(_CHART_SEEDS), length=_CHART_LENGTH)

    def build() -> Card:
        rates = _rates(model, stored.prompt, _as_charted(stored.settings))
        run, greedy = stored.replay(model), stored.replay_greedy(model)
        return faults_card(turn.say, run_id, run, greedy, rates, method)

    return await turn.compute(build, model)


def _as_charted(settings: Settings) -> Settings:
    """Texts of one length, since a longer one repeats more words."""
    return replace(settings, max_tokens=_CHART_LENGTH, stop=(), temperature=0, seed=None)


def _rates(model: Model, prompt: str, settings: Settings) -> list[FaultRates]:
    """The lab's slowest work, and a class mostly asks for the same."""
    key = model.fingerprint, prompt, settings  # the model itself would stay in memory with it
    if key not in _known_rates:
        if len(_known_rates) >= _RATES_KEPT:
            _known_rates.clear()
        _known_rates[key] = fault_rates(
            model, prompt, settings, _CHARTED_TEMPERATURES, _CHART_SEEDS
        )
    return _known_rates[key]


def one_change_away(settings: Settings, model: Model) -> list[tuple[str, Settings]]:
    contexts = (
        [settings.context - 1, settings.context + 1] if model.capabilities.max_context else []
    )
    choices: dict[str, list[Any]] = {
        "temperature": [1, 0.5, 1.5, 0, 2],
        "top_p": [1, 0.9, 0.5],
        "top_k": [0, 3],
        "min_p": [0, 0.2],
        "frequency_penalty": [0, 0.5],
        "context": [it for it in contexts if 0 <= it <= (model.capabilities.max_context or 0)],
    }
    return [
        (name, replace(settings, **{name: value}))
        for name, values in choices.items()
        for value in values
        if value != getattr(settings, name)
    ]


def _picks_note(turn: Turn, stored: TextRun) -> str | None:
    return turn.say(text.WITHOUT_PICKS) if stored.picked else None
