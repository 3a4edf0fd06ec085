"""A subword network behind the engine's `Model` protocol."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from engine.distribution import Candidates
from engine.loading import LLM
from engine.model import Capabilities, Model, ModelError, Prediction, spell, write
from engine.settings import Range, SettingError

Tokens = tuple[int, ...]
Logits = NDArray[np.float32]

# A prompt must leave the model this many tokens to write.
ROOM_TO_WRITE = 200


class Description(NamedTuple):
    pieces: Sequence[bytes]
    end_tokens: frozenset[int]
    window: int
    fingerprint: str


class State(NamedTuple):
    prompt: Tokens
    generated: Tokens


class Network(Protocol):
    def describe(self) -> Description: ...

    def encode(self, prompt: str) -> Tokens: ...

    def logits(self, state: State, exact: bool) -> Logits: ...


class LlmModel(Model):
    def __init__(self, network: Network) -> None:
        self._network = network
        self.name = LLM
        self.pieces, self.end_tokens, self._window, self.fingerprint = network.describe()
        self.capabilities = Capabilities(
            keeps_final_space=False, token_budget=ROOM_TO_WRITE, unfiltered=True
        )
        # Called before each prediction. It may raise, to give up.
        self.on_prediction: Callable[[], None] = lambda: None
        # Called before each token of a run is drawn, with the text that this run has so far.
        self.on_text: Callable[[str], None] = lambda text: None

    def normalise(self, prompt: str) -> str:
        """Drops a final space, because these models make a space part of the next word's token."""
        return unicodedata.normalize("NFC", prompt).replace("\r\n", "\n").rstrip(" \u00a0\u202f")

    def split(self, prompt: str) -> list[str]:
        return [spell(self, token) for token in self._network.encode(self.normalise(prompt))]

    def begin(self, prompt: str, context: int) -> State:
        tokens, room = self._network.encode(prompt), self._window - ROOM_TO_WRITE
        if len(tokens) > room:
            raise SettingError(
                "prompt", "too_long", len(prompt), Range(0, len(prompt) * room // len(tokens))
            )
        return State(tokens, ())

    def advance(self, state: Hashable, token: int, context: int) -> State:
        prompt, generated = cast(State, state)
        return State(prompt, (*generated, token))

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        asked = cast(State, state)
        if sum(map(len, asked)) > self._window:
            raise ModelError(f"this model reads {self._window} tokens at most. Lower max_tokens.")
        self.on_prediction()
        if exact:  # inexact predictions explain a text or serve beam search, and write nothing
            self.on_text(write(self, asked.generated))
        return Prediction(Candidates.from_logits(self._network.logits(asked, exact)))
