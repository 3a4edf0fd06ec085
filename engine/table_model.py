"""A made-up distribution as a model, for questions that can be done in one's head."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from engine.distribution import Candidates
from engine.model import Capabilities, Model, Prediction


class TableModel(Model):
    """It proposes the same logits whatever the text."""

    def __init__(self, logits: Mapping[str, float]) -> None:
        self.name = self.fingerprint = "made-up"
        self.pieces: Sequence[bytes] = [token.encode() for token in logits]
        self.end_tokens = frozenset[int]()
        self.capabilities = Capabilities()
        self._prediction = Prediction(
            Candidates.from_logits(np.array(list(logits.values()), float))
        )

    def begin(self, prompt: str, context: int) -> Hashable:
        return None

    def advance(self, state: Hashable, token: int, context: int) -> Hashable:
        return None

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        return self._prediction
