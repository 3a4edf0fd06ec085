"""The wheels that a run draws from. All come out of the one sampler; some are worth keeping."""

from collections.abc import Hashable, Sequence
from typing import Any

from engine.model import Model
from engine.records import tally
from engine.sampler import Distribution, shape
from engine.settings import Settings

_BYTES_KEPT = 8_000_000
_BYTES_A_WHEEL, _BYTES_A_SLICE = 500, 40


class Wheel:
    __slots__ = ("after", "ends", "state", "tokens")

    def __init__(self, state: Hashable, ends: Any, tokens: Any) -> None:
        self.state, self.ends, self.tokens = state, ends, tokens
        self.after: dict[int, Wheel] = {}  # the next wheel, by the rank drawn, where it is known


class FreshWheels:
    """For one run. With penalties or a real LLM, the same wheel never comes twice."""

    def __init__(self, model: Model, settings: Settings, written: Sequence[int]) -> None:
        self._model, self._settings = model, settings
        self._repeats = tally(model, written) if settings.penalised else None

    def at(self, state: Hashable) -> Wheel:
        distribution = self._shape(state)
        return Wheel(state, distribution.wheel, distribution.candidates)

    def follow(self, wheel: Wheel, rank: int, token: int) -> Wheel:
        if self._repeats is not None:
            self._repeats[token] += 1
        return self.at(self._model.advance(wheel.state, token, self._settings.context))

    def _shape(self, state: Hashable) -> Distribution:
        return shape(self._model.predict(state).candidates, self._settings, self._repeats)


class KeptWheels(FreshWheels):
    """A count model has few states, so its wheels are kept and linked to one another."""

    total_bytes = 0

    def __init__(self, model: Model, settings: Settings, by_state: dict[Hashable, Wheel]) -> None:
        super().__init__(model, settings, ())
        self._by_state = by_state

    def at(self, state: Hashable) -> Wheel:
        wheel = self._by_state.get(state)
        if wheel is None:
            distribution = self._shape(state)
            tokens = distribution.tokens[: distribution.kept].tolist()
            wheel = self._by_state[state] = Wheel(state, distribution.wheel.tolist(), tokens)
            KeptWheels.total_bytes += _BYTES_A_WHEEL + _BYTES_A_SLICE * len(tokens)
        return wheel

    def follow(self, wheel: Wheel, rank: int, token: int) -> Wheel:
        following = wheel.after[rank] = super().follow(wheel, rank, token)
        return following


def _forget(by_state: dict[Hashable, Wheel]) -> None:
    """The links form cycles, which would otherwise wait for a full garbage collection."""
    for wheel in list(by_state.values()):
        wheel.after.clear()


_kept: dict[Hashable, dict[Hashable, Wheel]] = {}  # it holds no model, so keeps none alive


def wheels_for(model: Model, settings: Settings, written: Sequence[int]) -> FreshWheels:
    if settings.penalised or model.capabilities.max_context is None:
        return FreshWheels(model, settings, written)
    if KeptWheels.total_bytes > _BYTES_KEPT:
        KeptWheels.total_bytes = 0
        for key in list(_kept):
            if old := _kept.pop(key, None):
                _forget(old)
    key = model.fingerprint, settings.key("context", "temperature", "filter")
    return KeptWheels(model, settings, _kept.setdefault(key, {}))
