"""The sampler: from a model's logits to one token, in the order that the lesson gives.

1. Penalties lower the logits of the tokens already written.
2. The tokens are ranked, best first.
3. The temperature divides the logits, and the softmax turns them into probabilities.
4. Top-k, top-p and min-p each cut the end of the ranking.
5. What is left is renormalised, and laid end to end on a wheel that runs from 0 to 1.
6. A random number, the draw, lands on one token's slice of the wheel.

`shape` does the first five, and `land` the last. Read each array as one number for each rank.
The stages also accept many distributions at once, as the columns of one array: engine/wheels.py
does that to write a batch of texts, which is the only reason for `at_rank` and `PerColumn`.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.distribution import Candidates, Distribution, Floats, Ints, ranking
from engine.settings import Settings

PerColumn = Any  # one number for one distribution, or an array with a number for each column

# The filters allow this much slack. Hundreds of contexts fall exactly on a threshold, and without
# it a rounding error would decide which tokens they keep.
TOLERANCE = 1e-9
# A lower temperature changes no probability, and dividing by it could overflow.
_COLDEST = 1e-300


def shape(candidates: Candidates, settings: Settings, written: Ints | None = None) -> Distribution:
    """The distribution that the settings make of a model's candidates.

    `written[token]` says how often that token has been generated so far.
    """
    scores = candidates.logits  # logits come ranked, and only a penalty can change their order
    if written is not None and settings.penalised:
        scores, order = penalise(scores, candidates.tokens, written[candidates.tokens], settings)
        candidates = candidates.reordered(order)
    weights = temper(scores, settings.temperature)
    running = np.add.accumulate(weights)
    last_ranks = apply_filters(weights, running, settings)
    kept_after = {name: int(rank) + 1 for name, rank in last_ranks.items()}
    kept = min(kept_after.values())
    # Renormalising is dividing by running[kept - 1], which `final` and `wheel` do when asked.
    return Distribution(
        candidates, scores, weights, running, settings.temperature, kept_after, kept
    )


def penalise(
    logits: Floats, tokens: Ints, repeats: Ints | Floats, settings: Settings
) -> tuple[Floats, Ints]:
    """The logits after the penalties, ranked again, and the rank that each of them had before."""
    scores: Floats = logits - repeats * settings.frequency_penalty
    if settings.presence_penalty:
        scores -= (repeats > 0) * settings.presence_penalty
    order = ranking(scores, tokens)
    return at_rank(scores, order), order


def temper(ranked_scores: Floats, temperature: float) -> Floats:
    """Each token's weight, exp(score ÷ T), which the softmax would divide by the total.

    Subtracting the best score first changes no probability, gives the favourite a weight of 1,
    and keeps exp from overflowing.
    """
    if temperature == 0:
        favourite_only = np.zeros(ranked_scores.shape)
        favourite_only[0] = 1
        return favourite_only
    weights: Floats = ranked_scores - ranked_scores[0]
    weights /= max(temperature, _COLDEST)
    return np.exp(weights, out=weights)


def apply_filters(weights: Floats, running: Floats, settings: Settings) -> dict[str, PerColumn]:
    """The last rank that each filter keeps. Each one works on what the one before it left."""
    top_k = last_in_top_k(len(weights), settings.top_k if settings.temperature else 1)
    top_p = last_in_top_p(running, top_k, settings.top_p)
    min_p = last_in_min_p(weights, running, top_p, settings.min_p)
    return {"top_k": top_k, "top_p": top_p, "min_p": min_p}


def last_in_top_k(size: int, top_k: int) -> int:
    """Top-k keeps the k best tokens, or all of them if k is 0."""
    return min(top_k or size, size) - 1


def last_in_top_p(running: Floats, last: int, top_p: float) -> PerColumn:
    """Top-p keeps the fewest tokens that hold a share p of the weight up to the rank `last`."""
    if top_p == 1:
        return last
    reached = running >= (top_p - TOLERANCE) * running[last]
    return reached.argmax(0)  # the first rank where it is true


def last_in_min_p(weights: Floats, running: Floats, last: PerColumn, min_p: float) -> PerColumn:
    """Min-p keeps the tokens that have at least `min_p` times the favourite's weight of 1."""
    if min_p == 0:
        return last
    slack = TOLERANCE * at_rank(running, last)  # the tolerance is a probability, not a weight
    return np.minimum(last, (weights >= min_p - slack).sum(0) - 1)


def draws(seed: int, count: int) -> Floats:
    """The seed's first `count` random numbers in [0, 1), one for each position of a text."""
    return draws_for([seed], count).ravel()


def draws_for(seeds: Sequence[int], count: int) -> Floats:
    """A column of draws for each seed. They use PCG64's raw bits, which numpy never changes."""
    bits = np.array([np.random.PCG64(seed).random_raw(count) for seed in seeds]).T
    return (bits >> np.uint64(11)) * 2.0**-53  # the top 53 bits, which is all that a float holds


def land(wheel: Floats | Sequence[float], draw: float) -> int:
    """The rank that a draw lands on: the first whose slice of the wheel ends after it."""
    return bisect_right(wheel, draw)


def at_rank(values: NDArray[Any], rank: PerColumn) -> PerColumn:
    """`values[rank]`, taken in each column if there are columns."""
    return values[rank] if values.ndim == 1 else values[rank, np.arange(values.shape[1])]
