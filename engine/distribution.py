"""What goes into the sampler, `Candidates`, and what comes out of it, a `Distribution`.

Both list their tokens by rank: index 0 is the favourite.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def ranking(scores: NDArray[np.floating], tokens: Ints) -> Ints:
    """The order that puts the best score first. A tie goes to the lower token id."""
    return np.lexsort((tokens, -scores), 0)


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - float(logits.max()))
    return weights / float(weights.sum())


class Candidates:
    """The tokens that a model proposes, best first, with their logits and any corpus counts."""

    __slots__ = ("_by_token", "_tokens", "counts", "logits")

    def __init__(self, tokens: Ints | None, logits: Floats, counts: Ints | None = None) -> None:
        self._tokens, self.logits, self.counts = tokens, logits, counts
        self._by_token: NDArray[np.floating] = logits

    @classmethod
    def from_counts(
        cls, counts: Sequence[int] | NDArray[np.integer], tokens: NDArray[np.integer] | None = None
    ) -> "Candidates":
        seen = np.asarray(counts, dtype=np.int64)
        ids = np.arange(len(seen)) if tokens is None else tokens.astype(np.int64)
        logits = np.log(seen)
        return cls(ids, logits, seen).reordered(ranking(logits, ids))

    @classmethod
    def from_logits(cls, logits: NDArray[np.floating]) -> "Candidates":
        """From one logit for each token of the vocabulary, in the order of their ids.

        Only the logits are sorted here. Sorting an LLM's token ids as well is many times slower,
        so `tokens` does it on demand: a draw needs only the one id that `[rank]` finds.
        """
        candidates = cls(None, np.sort(logits)[::-1].astype(np.float64))
        candidates._by_token = logits
        return candidates

    @property
    def tokens(self) -> Ints:
        if self._tokens is None:
            self._tokens = ranking(self._by_token, np.arange(len(self.logits)))
        return self._tokens

    def __getitem__(self, rank: int) -> int:
        """The id of the token at that rank."""
        if self._tokens is not None:
            return int(self._tokens[rank])
        logit = float(self.logits[rank])
        tied = np.flatnonzero(self._by_token == logit)
        return int(tied[rank - np.count_nonzero(self._by_token > logit)])

    def reordered(self, order: Ints) -> "Candidates":
        counts = None if self.counts is None else self.counts[order]
        return Candidates(self.tokens[order], self.logits[order], counts)


class Distribution(NamedTuple):
    """What each stage of the sampler gave, for one position. Arrays are in rank order."""

    candidates: Candidates
    scores: Floats  # the logits after penalties
    weights: Floats  # the probabilities after the temperature, scaled so that the favourite has 1
    running: Floats  # the running total of the weights
    temperature: float
    kept_after: dict[str, int]  # how many tokens each filter leaves, in the order that they act
    kept: int  # how many tokens are left to draw from

    def __repr__(self) -> str:
        return (
            f"<Distribution {self.kept} of {len(self.scores)} tokens kept, "
            f"with {self.kept_mass:.1%} of the probability>"
        )

    @property
    def tokens(self) -> Ints:
        return self.candidates.tokens

    @property
    def base(self) -> Floats:
        """The model's own probabilities: no penalty, T = 1, no filter."""
        return softmax(self.candidates.logits)

    @property
    def tempered(self) -> Floats:
        """The probabilities after the penalties and the temperature, before any filter."""
        return self.weights / float(self.running[-1])

    @property
    def kept_mass(self) -> float:
        """The share of the tempered probability that the filters keep."""
        return float(self.running[self.kept - 1] / self.running[-1])

    @property
    def final(self) -> Floats:
        """The probabilities that the draw uses; 0 for a cut token."""
        shares = np.zeros(len(self.weights))
        shares[: self.kept] = self.weights[: self.kept] / self.running[self.kept - 1]
        return shares

    @property
    def wheel(self) -> Floats:
        """The running total of `final`: where each kept token's slice of [0, 1] ends."""
        return self.running[: self.kept] / float(self.running[self.kept - 1])

    def cut_by(self, rank: int) -> str | None:
        """The name of the setting that removed this token, or None if it is kept."""
        if rank < self.kept:
            return None
        if self.temperature == 0:
            return "temperature"
        return next(name for name, kept in self.kept_after.items() if rank >= kept)

    def rank_of(self, token: int) -> int:
        return int(np.flatnonzero(self.tokens == token)[0])
