"""An inverted index: for each feature, the examples and the groups of examples that have it."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizzes.faq.features import WEIGHTS, features_of

Scores = NDArray[np.float64]
_Ids = NDArray[np.integer[Any]]


class Query(NamedTuple):
    """A question as a TF-IDF vector of length 1, without the features that the index lacks."""

    columns: list[int]
    values: Scores


class _Postings:
    """A sparse matrix stored by feature. Each of its rows has length 1."""

    def __init__(self, columns: _Ids, rows: _Ids, values: Scores, shape: tuple[int, int]) -> None:
        """`columns` is sorted. `shape` is the number of rows, then of features."""
        self._size = shape[0]
        self._starts = np.searchsorted(columns, np.arange(shape[1] + 1))
        lengths = np.sqrt(np.bincount(rows, values * values, self._size))
        self._rows, self._values = (
            rows.astype(np.int32),
            (values / lengths[rows]).astype(np.float32),
        )

    def rows_with(self, column: int) -> _Ids:
        return self._rows[self._starts[column] : self._starts[column + 1]]

    def cosines(self, query: Query) -> Scores:
        starts = self._starts[query.columns]
        counts = self._starts[np.array(query.columns, np.intp) + 1] - starts
        found = _ranges(starts, counts)
        products = self._values[found] * np.repeat(query.values, counts)
        return np.bincount(self._rows[found], products, self._size).astype(np.float64)


class Index:
    """Groups of examples, each example being a list of terms. Threads can share it.

    With `weighed_by`, features weigh what they do in that index. A group's scores then do not
    depend on which other groups there are.
    """

    def __init__(
        self, groups: Sequence[Sequence[Sequence[str]]], weighed_by: "Index | None" = None
    ) -> None:
        examples = list(chain(*groups))
        self.size, self._weighed_by = len(groups), weighed_by
        self._columns: dict[str, int] = {}
        columns, rows = self._occurrences(examples)
        features = len(self._columns)
        self._rarest = 1 + float(np.log(1 + len(examples)))
        if weighed_by:
            self._weights = np.array(list(map(weighed_by.weight, self._columns)))
        else:
            rarity = self._rarest - np.log(1 + np.bincount(columns, minlength=features))
            self._weights = rarity * [WEIGHTS[feature[0]] for feature in self._columns]
        self._examples = _Postings(columns, rows, self._weights[columns], (len(examples), features))

        self._group_of = np.repeat(np.arange(self.size), [len(group) for group in groups])
        columns, rows, counts = _distinct(columns, self._group_of[rows], self.size)
        # The square root keeps the words that all of a group's examples share from drowning
        # the words that only a few of them use.
        values = np.sqrt(counts) * self._weights[columns]
        self._groups = _Postings(columns, rows, values, (self.size, features))

    def weight(self, feature: str) -> float:
        """The rarer the feature, the more it weighs."""
        if self._weighed_by:
            return self._weighed_by.weight(feature)
        if feature in self._columns:
            return float(self._weights[self._columns[feature]])
        return self._rarest * WEIGHTS[feature[0]]

    def query(self, terms: Iterable[str]) -> Query:
        """Unknown features count in the length, so a question on something else matches weakly."""
        features = dict.fromkeys(chain(*map(features_of, dict.fromkeys(terms))))
        weights = np.array(list(map(self.weight, features)))
        known = np.array([it in self._columns for it in features], bool)
        columns = [self._columns[it] for it in features if it in self._columns]
        return Query(columns, weights[known] / np.sqrt((weights * weights).sum()))

    def likeness(self, query: Query) -> Scores:
        """For each group, the cosine with all of its examples together."""
        return self._groups.cosines(query)

    def nearest_example(self, query: Query) -> Scores:
        """For each group, the cosine with the example that is most like the query."""
        best = np.zeros(self.size)
        np.maximum.at(best, self._group_of, self._examples.cosines(query))
        return best

    def uses(self, feature: str) -> Scores:
        """For each group, how many of its examples have the feature."""
        if feature not in self._columns:
            return np.zeros(self.size)
        examples = self._examples.rows_with(self._columns[feature])
        return np.bincount(self._group_of[examples], minlength=self.size).astype(np.float64)

    def _occurrences(self, examples: Sequence[Sequence[str]]) -> tuple[_Ids, _Ids]:
        """Each feature's column, beside the row of each example that has it.

        A term's features are worked out once, and numpy repeats them wherever the term occurs.
        """
        ids: dict[str, int] = {}
        terms = np.array([ids.setdefault(it, len(ids)) for it in chain(*examples)], np.int32)
        numbered = self._columns
        of_terms = [[numbered.setdefault(it, len(numbered)) for it in features_of(t)] for t in ids]
        sizes = np.array(list(map(len, of_terms)), np.int32)
        starts = (np.cumsum(sizes) - sizes)[terms]
        columns = np.fromiter(chain(*of_terms), np.int32)[_ranges(starts, sizes[terms])]
        rows = np.repeat(np.arange(len(examples), dtype=np.int32), list(map(len, examples)))
        return _distinct(columns, np.repeat(rows, sizes[terms]), len(examples))[:2]


def _ranges(starts: _Ids, counts: _Ids) -> _Ids:
    """`range(start, start + count)` for each pair, end to end."""
    ranges = np.repeat(starts - (np.cumsum(counts) - counts), counts)
    ranges += np.arange(len(ranges))
    return ranges


def _distinct(columns: _Ids, rows: _Ids, row_count: int) -> tuple[_Ids, _Ids, _Ids]:
    """Each pair of a column and a row once, sorted by column, and how often it came."""
    pairs, counts = np.unique(columns.astype(np.int64) * row_count + rows, return_counts=True)
    return (pairs // row_count).astype(np.int32), (pairs % row_count).astype(np.int32), counts
