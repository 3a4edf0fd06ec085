"""An inverted index over groups of examples: for each feature, the examples that have it."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizzes.faq.features import WEIGHTS, features_of

Scores = NDArray[np.float64]
Counts = NDArray[np.integer[Any]]


class Match(NamedTuple):
    """How a question compares with each group. The cosines are those of TF-IDF vectors."""

    likeness: Scores  # the cosine with all of the group's examples together
    nearest: Scores  # the cosine with the example that is most like the question
    uses: dict[str, Counts]  # by feature of the question, how many of the examples have it


class Index(NamedTuple):
    """The index holds only arrays, so that it can be saved, and threads can share it."""

    keys: Counts  # the features' checksums, sorted
    starts: Counts  # where each feature's examples start in `postings`
    postings: Counts
    group_starts: Counts  # the first example of each group, then the number of examples
    example_lengths: Scores  # the length of each example's vector
    group_lengths: Scores

    @property
    def group_sizes(self) -> Counts:
        return np.diff(self.group_starts)

    def examples_with(self, features: Sequence[str]) -> list[Counts]:
        keys = _keys(features)
        first, last = (self.keys.searchsorted(keys, side) for side in ("left", "right"))
        return [
            self.postings[a:b] for a, b in zip(self.starts[first], self.starts[last], strict=True)
        ]

    def weigh(self, features: Sequence[str]) -> Scores:
        """Each feature's weight, higher if it is rarer, and highest if no example has it."""
        counts = np.array([len(it) for it in self.examples_with(features)])
        return _weights(features, counts, len(self.example_lengths))

    def match(self, terms: Iterable[str], weighed_by: "Index | None" = None) -> Match:
        """Compare terms with each group. `weighed_by` must be the one given to `build_index`."""
        features = list(dict.fromkeys(chain(*map(features_of, dict.fromkeys(terms)))))
        found = self.examples_with(features)
        counts, size = np.array(list(map(len, found))), len(self.example_lengths)
        weights = weighed_by.weigh(features) if weighed_by else _weights(features, counts, size)
        # Each weight counts twice: in the question's vector, and in the other's.
        products = weights * weights / np.sqrt((weights * weights).sum())
        by_example = np.zeros(size)
        by_group = np.zeros(len(self.group_lengths))
        starts = self.group_starts.astype(self.postings.dtype)
        uses: dict[str, Counts] = {}
        # One feature at a time, since all their examples together would take megabytes.
        for feature, product, examples in zip(features, products, found, strict=True):
            np.add.at(by_example, examples, product)
            uses[feature] = np.diff(examples.searchsorted(starts)).astype(np.int16)
            by_group += product * np.sqrt(uses[feature], dtype=np.float64)
        return Match(
            by_group / self.group_lengths,
            np.maximum.reduceat(by_example / self.example_lengths, self.group_starts[:-1]),
            uses,
        )


def build_index(
    groups: Sequence[Sequence[Sequence[str]]], weighed_by: Index | None = None
) -> Index:
    """Index groups of examples. An example is a list of terms, and no group may be empty.

    With `weighed_by`, features take their weights from that index, so a group's scores do not
    depend on the other groups.
    """
    holders: dict[str, list[int]] = {}
    of_term = cache(features_of)
    for number, terms in enumerate(chain(*groups)):
        for feature in dict.fromkeys(chain(*map(of_term, terms))):
            holders.setdefault(feature, []).append(number)
    features = sorted(holders, key=_key)
    counts = np.array([len(holders[it]) for it in features], np.intp)
    group_starts = np.cumsum([0, *map(len, groups)])
    size = int(group_starts[-1])
    postings = np.fromiter(chain(*map(holders.__getitem__, features)), np.min_scalar_type(size))
    weights = weighed_by.weigh(features) if weighed_by else _weights(features, counts, size)
    # A group's vector has the square root of each count, which keeps the words that all of its
    # examples share from drowning the words that only a few of them use.
    squares = np.bincount(postings, np.repeat(weights * weights, counts), size) + 1e-9
    return Index(
        _keys(features),
        np.cumsum([0, *counts], dtype=np.int32),
        postings,
        group_starts,
        np.sqrt(squares),
        np.sqrt(np.add.reduceat(squares, group_starts[:-1])),
    )


def _weights(features: Sequence[str], counts: Counts, examples: int) -> Scores:
    rarity = 1 + log(1 + examples) - np.log(1 + counts, dtype=np.float64)
    return rarity * np.array([WEIGHTS[feature[0]] for feature in features], np.float64)


def _key(feature: str) -> int:
    return zlib.crc32(feature.encode(errors="replace"))


def _keys(features: Sequence[str]) -> Counts:
    return np.array(list(map(_key, features)), np.uint32)
