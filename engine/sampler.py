"""The one sampler: penalties, ranking, temperature, filters, renormalisation and the draw.

A stage's arrays have the ranks on their first axis. With a second axis, each column is a
distribution of its own, padded with logits of −∞, and one call shapes them all.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.settings import Settings

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
PerColumn = Any  # an array with a value for each column, or one number if there are no columns

# Hundreds of contexts land exactly on a threshold, where rounding alone would pick the text.
TOLERANCE = 1e-9
# Colder than this changes no probability, and dividing by it could overflow.
_COLDEST = 1e-300


class Candidates:
    """What a model proposes, best first."""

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
        """One logit per token of the vocabulary.

        Sorting values is many times quicker than sorting ids, and a draw needs only one id.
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
        """The token of that rank."""
        if self._tokens is not None:
            return int(self._tokens[rank])
        logit = float(self.logits[rank])
        tied = np.flatnonzero(self._by_token == logit)
        return int(tied[rank - np.count_nonzero(self._by_token > logit)])

    def reordered(self, order: Ints) -> "Candidates":
        counts = None if self.counts is None else self.counts[order]
        return Candidates(self.tokens[order], self.logits[order], counts)


class Distribution(NamedTuple):
    """The record of one pass through the stages. Arrays are in rank order."""

    candidates: Candidates
    scores: Floats  # the logits after penalties
    weights: Floats  # the softmax's numerators, the favourite's being 1
    running: Floats  # their running total
    temperature: float
    kept_after: dict[str, int]  # how many tokens each filter leaves, in the order that they act
    kept: int

    def __repr__(self) -> str:
        return (
            f"<Distribution {self.kept} of {len(self.scores)} tokens kept, "
            f"with {self.kept_mass:.1%} of the probability>"
        )

    @property
    def tokens(self) -> Ints:
        return self.candidates.tokens

    @property
    def after_top_k(self) -> int:
        return self.kept_after["top_k"]

    @property
    def after_top_p(self) -> int:
        return self.kept_after["top_p"]

    @property
    def base(self) -> Floats:
        """The model's own probabilities: no penalty, T = 1, no filter."""
        return softmax(self.candidates.logits)

    @property
    def tempered(self) -> Floats:
        """After penalties and temperature, before any filter."""
        return self.weights / float(self.running[-1])

    @property
    def kept_mass(self) -> float:
        return float(self.running[self.kept - 1] / self.running[-1])

    @property
    def final(self) -> Floats:
        """The probabilities that the draw uses; 0 for a cut token."""
        shares = np.zeros(len(self.weights))
        shares[: self.kept] = self.weights[: self.kept] / self.running[self.kept - 1]
        return shares

    @property
    def wheel(self) -> Floats:
        """Where each kept token's slice ends, the last at exactly 1."""
        return self.running[: self.kept] / float(self.running[self.kept - 1])

    def cut_by(self, rank: int) -> str | None:
        """The name of the setting that removed this token."""
        if rank < self.kept:
            return None
        if self.temperature == 0:
            return "temperature"
        return next(name for name, kept in self.kept_after.items() if rank >= kept)

    def rank_of(self, token: int) -> int:
        return int(np.flatnonzero(self.tokens == token)[0])


def shape(candidates: Candidates, settings: Settings, written: Ints | None = None) -> Distribution:
    """Take a model's proposal through every stage.

    `written[token]` says how often a token has been generated so far.
    """
    scores = candidates.logits
    if written is not None and settings.penalised:
        scores, order = penalise(scores, candidates.tokens, written[candidates.tokens], settings)
        candidates = candidates.reordered(order)
    weights, running, last_ranks = _temper_and_filter(scores, settings)
    kept_after = {name: int(rank) + 1 for name, rank in last_ranks.items()}
    kept = min(kept_after.values())
    return Distribution(
        candidates, scores, weights, running, settings.temperature, kept_after, kept
    )


def shape_wheels(ranked_scores: Floats, settings: Settings) -> Floats:
    """As `shape(...).wheel`, without the record. The cut tokens follow, at 1 or more."""
    _, running, last_ranks = _temper_and_filter(ranked_scores, settings)
    _, last = last_ranks.popitem()
    running /= at_rank(running, last)
    return running


def _temper_and_filter(
    ranked_scores: Floats, settings: Settings
) -> tuple[Floats, Floats, dict[str, PerColumn]]:
    """The weights, their running total, and the last rank that each filter leaves."""
    weights = temper(ranked_scores, settings.temperature)
    running = np.add.accumulate(weights)
    top_k = last_in_top_k(len(weights), settings.top_k if settings.temperature else 1)
    top_p = last_in_top_p(running, top_k, settings.top_p)
    min_p = last_in_min_p(weights, running, top_p, settings.min_p)
    return weights, running, {"top_k": top_k, "top_p": top_p, "min_p": min_p}


def penalise(
    logits: Floats, tokens: Ints, repeats: Ints | Floats, settings: Settings
) -> tuple[Floats, Ints]:
    """The scores after penalties, ranked again, and the rank that each had before."""
    scores: Floats = logits - repeats * settings.frequency_penalty
    if settings.presence_penalty:
        scores -= (repeats > 0) * settings.presence_penalty
    order = ranking(scores, tokens)
    return at_rank(scores, order), order


def ranking(scores: NDArray[np.floating], tokens: Ints) -> Ints:
    """Best score first; a tie goes to the lower token id."""
    return np.lexsort((tokens, -scores), 0)


def temper(ranked_scores: Floats, temperature: float) -> Floats:
    if temperature == 0:
        favourite_only = np.zeros(ranked_scores.shape)
        favourite_only[0] = 1
        return favourite_only
    weights: Floats = ranked_scores - ranked_scores[0]
    weights /= max(temperature, _COLDEST)
    np.exp(weights, out=weights)
    return weights


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - float(logits.max()))
    return weights / float(weights.sum())


def last_in_top_k(size: int, top_k: int) -> int:
    return min(top_k or size, size) - 1


def last_in_top_p(running: Floats, last: int, top_p: float) -> PerColumn:
    """The first rank by which the share of the survivors, up to `last`, reaches `top_p`."""
    if top_p == 1:
        return last
    return (running >= (top_p - TOLERANCE) * running[last]).argmax(0)


def last_in_min_p(weights: Floats, running: Floats, last: PerColumn, min_p: float) -> PerColumn:
    if min_p == 0:
        return last
    # The favourite weighs 1, and the tolerance is on probabilities, hence the total.
    enough = weights >= min_p - TOLERANCE * at_rank(running, last)
    return np.minimum(last, enough.sum(0) - 1)


def at_rank(values: NDArray[Any], rank: PerColumn) -> PerColumn:
    """`values[rank]`, in each column."""
    return values[rank] if values.ndim == 1 else values[rank, np.arange(values.shape[1])]


def draws(seed: int, count: int) -> Floats:
    """One number in [0, 1) per position."""
    return draws_for([seed], count).ravel()


def draws_for(seeds: Sequence[int], count: int) -> Floats:
    """A column per seed, from the only stream that numpy promises to keep."""
    raw = np.array([np.random.PCG64(seed).random_raw(count) for seed in seeds])
    return (raw.T >> np.uint64(11)) * 2.0**-53


# land(wheel, draw) is the rank of the first token whose running total exceeds the draw.
land = bisect_right


def land_each(wheels: Floats, draws: PerColumn) -> PerColumn:
    """`land`, in each column."""
    return (wheels > draws).argmax(0)
