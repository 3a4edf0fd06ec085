"""What the engine returns: a `Generation`, each of its `Step`s, and the `Outlook` before a draw.

Generating keeps only the tokens. A step is worked out again by the sampler when it is asked for.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.distribution import Distribution, Ints
from engine.model import Model, Prediction, spell, write
from engine.sampler import draws, land, shape
from engine.settings import Settings, check_prompt
from engine.stopping import Ending, FinishReason

_TOKENS_SHOWN, _CHARACTERS_SHOWN = 3, 100


@dataclass(frozen=True)
class Outlook:
    """The next token's distribution, before any draw."""

    model: Model
    prediction: Prediction
    distribution: Distribution

    def __repr__(self) -> str:
        shares = self.distribution.final[: min(self.distribution.kept, _TOKENS_SHOWN)]
        best = ", ".join(f"{self.spell(rank)!r} {share:.1%}" for rank, share in enumerate(shares))
        return f"<Outlook {best}; {self._kept()}>"

    def _kept(self) -> str:
        return f"{self.distribution.kept} of {len(self.distribution.scores)} tokens kept"

    def spell(self, rank: int) -> str:
        return spell(self.model, self.distribution.candidates[rank])

    @property
    def backed_off(self) -> bool:
        return self.prediction.context != self.prediction.ending


@dataclass(frozen=True)
class Step(Outlook):
    """One position of a text: its distribution, its draw, and the token written there."""

    position: int  # counted from 0
    draw: float
    rank: int  # the rank of the token that was written

    def __repr__(self) -> str:
        return (
            f"<Step {self.position}: {self.token!r}, probability {self.probability:.1%}, "
            f"rank {self.rank}, draw {self.draw:.3f}; {self._kept()}>"
        )

    @property
    def token(self) -> str:
        return self.spell(self.rank)

    @property
    def token_id(self) -> int:
        return int(self.distribution.tokens[self.rank])

    @property
    def slice(self) -> tuple[float, float]:
        """Where the token's part of the wheel starts and ends."""
        wheel = self.distribution.wheel
        return (float(wheel[self.rank - 1]) if self.rank else 0.0), float(wheel[self.rank])

    @property
    def probability(self) -> float:
        return float(self.distribution.final[self.rank])

    @property
    def drawn(self) -> bool:
        """Whether the draw lands on this token. A prefix or beam search can impose another."""
        return land(self.distribution.wheel, self.draw) == self.rank


@dataclass(frozen=True)
class Generation:
    model: Model
    prompt: str  # as the model read it, after `normalise`
    settings: Settings
    seed: int
    tokens: Sequence[int]  # including those of the stop sequence, or the end token
    text: str
    finish_reason: FinishReason
    stop_sequence: str | None = None

    def __repr__(self) -> str:
        text = self.text[:_CHARACTERS_SHOWN] + ("…" if len(self.text) > _CHARACTERS_SHOWN else "")
        return (
            f"<Generation {text!r}; {len(self.tokens)} tokens, "
            f"finish_reason {self.finish_reason!r}, seed {self.seed}>"
        )

    @cached_property
    def steps(self) -> list[Step]:
        """Every step, worked out on first use."""
        return list(self.walk())

    def walk(self) -> Iterator[Step]:
        """The steps one at a time, without keeping them: an LLM's take megabytes each."""
        # Asking for the last step makes an LLM read the whole text in one pass, and cache it.
        self.step(len(self.tokens) - 1)
        state = self.model.begin(self.prompt, self.settings.context)
        written = tally(self.model, ())
        for position, draw in enumerate(draws(self.seed, len(self.tokens)).tolist()):
            token = self.tokens[position]
            yield self._step_from(_look(self.model, state, self.settings, written), position, draw)
            state = self.model.advance(state, token, self.settings.context)
            written[token] += 1

    def step(self, position: int) -> Step:
        """The step at `position`, which costs one prediction."""
        outlook = look_ahead(self.model, self.prompt, self.settings, self.tokens[:position])
        return self._step_from(outlook, position, float(draws(self.seed, position + 1)[-1]))

    def text_before(self, position: int) -> str:
        return write(self.model, self.tokens[:position])

    @property
    def ending(self) -> Ending:
        return Ending(self.text, self.finish_reason, self.stop_sequence)

    def with_ending(self) -> "Generation":
        """The same run, with the tokens that stopped it put back in its text."""
        return replace(self, text=write(self.model, self.tokens))

    def _step_from(self, outlook: Outlook, position: int, draw: float) -> Step:
        rank = outlook.distribution.rank_of(self.tokens[position])
        return Step(self.model, outlook.prediction, outlook.distribution, position, draw, rank)


def look_ahead(
    model: Model, prompt: str, settings: Settings, generated: Sequence[int] = ()
) -> Outlook:
    """The distribution of the token that follows `prompt` and the tokens `generated`."""
    check_prompt(prompt)
    state = state_after(model, model.normalise(prompt), settings, generated)
    return _look(model, state, settings, tally(model, generated))


def state_after(model: Model, prompt: str, settings: Settings, tokens: Sequence[int]) -> Hashable:
    state = model.begin(prompt, settings.context)
    for token in tokens:
        state = model.advance(state, token, settings.context)
    return state


def tally(model: Model, tokens: Sequence[int]) -> Ints:
    """How often each token of the vocabulary comes in `tokens`."""
    return np.bincount(np.array(tokens, dtype=np.int64), minlength=len(model.pieces))


def _look(model: Model, state: Hashable, settings: Settings, written: Ints) -> Outlook:
    prediction = model.predict(state, exact=False)
    return Outlook(model, prediction, shape(prediction.candidates, settings, written))
