"""A question's words as a sparse TF-IDF vector."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizzes.faq.spelling import stem
from quizzes.faq.synonyms import meaning_of

# A feature is a string whose first character tells its kind. Pieces of words survive misspelling,
# meanings join synonyms, and two meanings tell "top-k" from "top-k or top-p".
_PIECE, _STEM, _MEANING, _TWO_MEANINGS = "psmt"
_WEIGHTS = {_PIECE: 0.7, _STEM: 1.0, _MEANING: 2.2, _TWO_MEANINGS: 0.8}
_PIECE_LENGTH = 4


class Vector(NamedTuple):
    columns: NDArray[np.intp]
    values: NDArray[np.float32]


class Vocabulary:
    """The features of some examples, each with its column and its weight."""

    def __init__(self, examples: Sequence[Sequence[str]]) -> None:
        self._columns: dict[str, int] = {}
        of_word = cache(_word_features)
        rows = [self._added(_features(words, of_word)) for words in examples]
        uses = np.bincount(np.concatenate([np.empty(0, np.intp), *rows]))
        rarity = 1 + np.log((1 + len(rows)) / (1 + uses))
        kinds = [_WEIGHTS[feature[0]] for feature in self._columns]
        self._weights = (rarity * kinds).astype(np.float32)
        self._unseen_weight = float(rarity.max(initial=1))
        self.examples = [self._scaled(columns, unseen=0) for columns in rows]

    def __len__(self) -> int:
        return len(self._columns)

    def vector(self, words: Sequence[str]) -> Vector:
        features = _features(words, _word_features)
        columns = [self._columns[feature] for feature in features if feature in self._columns]
        return self._scaled(np.array(columns, np.intp), unseen=len(features) - len(columns))

    def _added(self, features: Sequence[str]) -> NDArray[np.intp]:
        columns = self._columns
        return np.array([columns.setdefault(it, len(columns)) for it in features], np.intp)

    def _scaled(self, columns: NDArray[np.intp], unseen: int) -> Vector:
        """Unseen features count in the length, so a question on something else matches weakly."""
        values = self._weights[columns]
        length = (float(values @ values) + unseen * self._unseen_weight**2) ** 0.5
        return Vector(columns, values / length)


def _features(words: Sequence[str], of_word: Callable[[str], list[str]]) -> list[str]:
    features = dict.fromkeys(it for word in dict.fromkeys(words) for it in of_word(word))
    meanings = sorted(feature for feature in features if feature[0] == _MEANING)
    return [*features, *(_TWO_MEANINGS + one + other for one, other in combinations(meanings, 2))]


def _word_features(word: str) -> list[str]:
    padded = f" {word} "
    starts = range(max(1, len(padded) - _PIECE_LENGTH + 1))
    features = [_PIECE + padded[start : start + _PIECE_LENGTH] for start in starts]
    features.append(_STEM + stem(word))
    if meaning := meaning_of(word):
        features.append(_MEANING + meaning)
    return features
