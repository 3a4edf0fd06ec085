"""A made-up distribution as a model, for questions that can be done in one's head."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from engine.model import Capabilities, Prediction
from engine.sampler import Candidates


class TableModel:
    """It proposes the same logits whatever the text."""

    def __init__(self, logits: Mapping[str, float]) -> None:
        self.name = self.fingerprint = "made-up"
        self.pieces: Sequence[bytes] = [token.encode() for token in logits]
        self.end_tokens = frozenset[int]()
        self.capabilities = Capabilities()
        self._prediction = Prediction(
            Candidates.from_logits(np.array(list(logits.values()), float))
        )

    def normalise(self, prompt: str) -> str:
        return prompt

    def unknown_characters(self, prompt: str) -> str:
        return ""

    def knows_word(self, word: str) -> bool:
        return True

    def begin(self, prompt: str, context: int) -> Hashable:
        return None

    def advance(self, state: Hashable, token: int, context: int) -> Hashable:
        return None

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        return self._prediction

    def transitions(self, context: int) -> None:
        return None
