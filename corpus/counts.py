"""How often each character follows each context, held as a trie of arrays."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.text import is_letter

Integers = NDArray[np.integer]

MAX_CONTEXT = 8
_AT_ONCE = 500_000  # characters counted at a time, which bounds memory
_BYTES_A_WORD = 120  # the memory of one entry of `word_frequencies`


class Level(NamedTuple):
    """The characters that follow each context of one length, with their counts.

    The followers of context `i` are the entries from `starts[i]` to `starts[i + 1]`, sorted by
    token id. Entry `j` is a context plus one character, so it is also context `j` of the next
    level.
    """

    starts: Integers
    tokens: Integers
    counts: Integers


@dataclass(frozen=True, eq=False)
class Counts:
    alphabet: str  # sorted by code point; a token's id is its index here
    levels: tuple[Level, ...]
    words: str  # one word a line, in lower case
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
        """The memory that the counts take at most, which is once `word_frequencies` is built."""
        arrays = sum(array.nbytes for level in self.levels for array in level)
        return arrays + _BYTES_A_WORD * len(self.word_counts)

    @cached_property
    def token_ids(self) -> dict[str, int]:
        return {character: token for token, character in enumerate(self.alphabet)}

    @cached_property
    def word_frequencies(self) -> dict[str, int]:
        return dict(zip(self.words.splitlines(), self.word_counts.tolist(), strict=True))

    def find(self, context: str) -> int | None:
        """The index of `context` in the level of its length, or None if the text never has it."""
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
    text: str, max_context: int, step_done: Callable[[], object] = lambda: None
) -> Counts:
    """Count `text`. For a progress bar, `step_done` is called `max_context + 1` times."""
    alphabet, tokens = _tokenise(text)
    words, word_counts = _count_words(alphabet, tokens)
    return Counts(
        alphabet=alphabet,
        levels=_count_levels(tokens, len(alphabet), max_context + 1, step_done),
        words=words,
        word_counts=word_counts,
        text_sha256=hashlib.sha256(text.encode()).hexdigest(),
    )


def _tokenise(text: str) -> tuple[str, Integers]:
    code_points = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
    present = np.zeros(int(code_points.max()) + 1, bool)
    present[code_points] = True
    token_ids = _compact(np.maximum(present.cumsum() - 1, 0))
    return "".join(map(chr, np.flatnonzero(present).tolist())), token_ids[code_points]


def _count_words(alphabet: str, tokens: Integers) -> tuple[str, Integers]:
    # Blanking all but the letters, then splitting, is quicker than matching each word.
    blanked = np.array([ord(it if is_letter(it) else " ") for it in alphabet], np.uint32)
    words, unfinished = Counter[str](), ""
    for start in range(0, len(tokens), _AT_ONCE):
        part = unfinished + blanked[tokens[start : start + _AT_ONCE]].tobytes().decode("utf-32-le")
        finished, _, unfinished = part.rpartition(" ")
        words.update(finished.lower().split())
    words.update(unfinished.lower().split())
    return "\n".join(words), _compact(np.array(list(words.values()), dtype=np.int64))


class _Branch(NamedTuple):
    """The part of a level whose contexts start with certain characters.

    `widths` holds the number of followers of each context.
    """

    widths: Integers
    tokens: Integers
    counts: Integers


def _count_levels(
    tokens: Integers, size: int, depth: int, step_done: Callable[[], object]
) -> tuple[Level, ...]:
    """Count every level, in branches that each cover a few first characters.

    This saves memory, as no int64 array is as long as the text. Contexts are in alphabetical order,
    so a level is simply its branches laid end to end.
    """
    branches: list[list[_Branch]] = [[] for _ in range(depth)]
    counted = steps = 0
    for low, high in _first_characters(tokens, size):
        positions = np.flatnonzero((tokens >= low) & (tokens <= high))
        for level, branch in zip(branches, _count_branch(tokens, size, positions), strict=False):
            level.append(branch)
        counted += len(positions)
        while steps < depth * counted // len(tokens):
            steps += 1
            step_done()
    first, *others = (_joined(level) for level in branches)
    # All the branches of level 0 share the one empty context.
    return first._replace(starts=first.starts[[0, -1]]), *others


def _first_characters(tokens: Integers, size: int) -> Iterator[tuple[int, int]]:
    """Ranges of token ids, each with about `_AT_ONCE` occurrences, or else a single id."""
    parts = np.array_split(tokens, len(tokens) // _AT_ONCE + 1)
    occurrences = np.sum([np.bincount(part, minlength=size) for part in parts], axis=0)
    low = total = 0
    for token, count in enumerate(occurrences.tolist()):
        if total and total + count > _AT_ONCE:
            yield low, token - 1
            low, total = token, 0
        total += count
    yield low, size - 1


def _count_branch(tokens: Integers, size: int, positions: Integers) -> Iterator[_Branch]:
    """Count the contexts that start at `positions`, yielding one level at a time."""
    contexts, context_count = np.zeros(len(positions), dtype=np.int64), 1
    while True:
        contexts *= size
        contexts += tokens[positions]
        pairs, contexts, counts = _tally(contexts)
        widths = np.bincount(pairs // size, minlength=context_count)
        yield _Branch(_compact(widths), _compact(pairs % size), _compact(counts))
        positions += 1
        within = positions.searchsorted(len(tokens))
        positions, contexts, context_count = positions[:within], contexts[:within], len(pairs)


def _joined(branches: list[_Branch]) -> Level:
    """Join the branches into a level, and empty the list to free their memory."""
    widths, tokens, counts = (np.concatenate(parts) for parts in zip(*branches, strict=True))
    branches.clear()
    starts = np.zeros(len(widths) + 1, np.min_scalar_type(len(tokens)))
    starts[1:] = widths
    return Level(starts.cumsum(out=starts), tokens, counts)


def _tally(values: Integers) -> tuple[Integers, NDArray[np.int64], Integers]:
    """The distinct values in order, each value's place among them, and their counts."""
    if values.max(initial=0) > 4 * len(values):
        return np.unique(values, return_inverse=True, return_counts=True)
    # The values are small enough to index a table, which is several times quicker than sorting.
    table = np.bincount(values)
    distinct = np.flatnonzero(table > 0)
    counts = table[distinct]
    table[distinct] = np.arange(len(distinct))
    return distinct, table[values], counts


def _compact(values: Integers) -> Integers:
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))
