"""How often each character follows each context, held as a trie of arrays."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.text import is_letter

Integers = NDArray[np.integer]

MAX_CONTEXT = 8
_BYTES_A_WORD = 120  # in `word_frequencies`


class Level(NamedTuple):
    """The followers of every context of one length.

    Those of context `i` are entries `starts[i]` to `starts[i + 1]`, by token id.
    Entry `j`, a context plus one character, is context `j` of the next level.
    """

    starts: Integers
    tokens: Integers
    counts: Integers


@dataclass(frozen=True, eq=False)
class Counts:
    alphabet: str  # by code point; a token id is a place in it
    levels: tuple[Level, ...]
    words: str  # one a line, in lower case
    word_counts: Integers
    text_sha256: str

    @property
    def max_context(self) -> int:
        return len(self.levels) - 1

    @property
    def characters(self) -> int:
        return int(self.levels[0].counts.sum())

    @property
    def most_bytes(self) -> int:
        """The memory that it takes once its word list has been used."""
        arrays = sum(array.nbytes for level in self.levels for array in level)
        return arrays + _BYTES_A_WORD * len(self.word_counts)

    @cached_property
    def token_ids(self) -> dict[str, int]:
        return {character: token for token, character in enumerate(self.alphabet)}

    @cached_property
    def word_frequencies(self) -> dict[str, int]:
        return dict(zip(self.words.splitlines(), self.word_counts.tolist(), strict=True))

    def find(self, context: str) -> int | None:
        """The place of `context` in the level of its length, or None if the text never has it."""
        node = 0
        for character, level in zip(context, self.levels, strict=False):
            start, end = level.starts[node : node + 2].tolist()
            try:
                node = start + level.tokens[start:end].tolist().index(self.token_ids[character])
            except (KeyError, ValueError):
                return None
        return node

    def followers(self, context: str) -> tuple[Integers, Integers] | None:
        """The tokens seen after `context` and their counts, or None if nothing ever followed."""
        if (node := self.find(context)) is None:
            return None
        level = self.levels[len(context)]
        start, end = level.starts[node : node + 2].tolist()
        return (level.tokens[start:end], level.counts[start:end]) if end > start else None


def count_text(
    text: str, max_context: int, level_done: Callable[[], object] = lambda: None
) -> Counts:
    code_points = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
    alphabet, tokens, _ = _tally(code_points)
    size = len(alphabet)
    levels = []
    contexts, context_count = np.zeros(len(tokens), dtype=np.int64), 1
    for length in range(max_context + 1):
        following = tokens[length:]
        contexts *= size  # in place, as each of these arrays is as long as the text
        keys = contexts[: len(following)]
        keys += following
        pairs, places, counts = _tally(keys)
        starts = np.searchsorted(pairs, np.arange(context_count + 1) * size)
        levels.append(Level(_compact(starts), _compact(pairs % size), _compact(counts)))
        contexts, context_count = places, len(pairs)
        level_done()
    characters = "".join(map(chr, alphabet.tolist()))
    # Blanking all but the letters, then splitting, is quicker than matching each word.
    blanked = np.array([ord(it if is_letter(it) else " ") for it in characters], np.uint32)[tokens]
    words = Counter(blanked.tobytes().decode("utf-32-le").lower().split())
    return Counts(
        alphabet=characters,
        levels=tuple(levels),
        words="\n".join(words),
        word_counts=_compact(np.array(list(words.values()), dtype=np.int64)),
        text_sha256=hashlib.sha256(text.encode()).hexdigest(),
    )


def _tally(values: Integers) -> tuple[Integers, NDArray[np.int64], Integers]:
    """The distinct values in order, each value's place among them, and their counts."""
    if values.max(initial=0) > 4 * len(values):
        return np.unique(values, return_inverse=True, return_counts=True)
    # Few enough possible values for a table, which is several times quicker than sorting.
    table = np.bincount(values)
    distinct = np.flatnonzero(table > 0)
    counts = table[distinct]
    table[distinct] = np.arange(len(distinct))
    return distinct, table[values], counts


def _compact(values: Integers) -> Integers:
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))
