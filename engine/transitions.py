"""All of a count model's predictions at one context length, as arrays that a batch can index."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus.counts import Counts, Level
from engine.distribution import Floats, Ints

BYTES_AN_ENTRY = 44  # the memory of one table entry, padding included
# Rows are padded to the next of these widths, or else to the widest row's.
_WIDTHS = (1, 2, 4, 8, 16, 32)


class Block(NamedTuple):
    """The table's rows of one padded width, turned into columns for the sampler."""

    entries: slice
    logits: Floats  # a column for each distinct row, since many rows are alike
    columns: Ints  # for each row, the index of its column in `logits`

    @classmethod
    def of(cls, logits: Floats, entries: slice, width: int) -> "Block":
        whole_rows = logits[entries].view((np.void, width * logits.itemsize))
        _, firsts, columns = np.unique(whole_rows, return_index=True, return_inverse=True)
        return cls(entries, logits[entries].reshape(-1, width)[firsts].T.copy(), columns)


class Transitions:
    """A row for each context, with an entry for each token that follows it, best first.

    The rows lie end to end in flat arrays, and a row's id is the index of its first entry.
    An entry has its token in `tokens`, its logit in `logits`, and in `leads_to` the row that a
    text moves to by writing that token. Nothing changes once it is built, so threads can share it.
    """

    def __init__(self, counts: Counts, context: int) -> None:
        self._counts, levels = counts, counts.levels[: context + 1]
        # Contexts are numbered through the levels, from 0 for the empty one. Counted entry i, a
        # context with a token after it, is then itself context i + 1 in the next level.
        widths = np.concatenate([np.diff(level.starts) for level in levels], dtype=np.int64)
        tokens = np.concatenate([level.tokens for level in levels], dtype=np.int64)
        seen = np.concatenate([level.counts for level in levels], dtype=np.int64)
        contexts = np.repeat(np.arange(len(widths)), widths)
        self._level_starts = np.cumsum([0, *(len(level.starts) - 1 for level in levels)])
        self.widest = int(widths.max())

        # Rows are laid out by padded width, so that those of one width form a rectangle.
        sizes = np.array([*(it for it in _WIDTHS if it < self.widest), self.widest])
        padded = sizes[sizes.searchsorted(widths)]
        by_size = padded.argsort(kind="stable")
        self._rows = np.empty_like(widths)
        self._rows[by_size] = padded[by_size].cumsum() - padded[by_size]

        # `places` says where each counted entry goes: in its row, by falling count.
        ranks = np.arange(len(tokens)) - (widths.cumsum() - widths)[contexts]
        places = np.empty_like(tokens)
        places[np.lexsort((-seen, contexts))] = self._rows[contexts] + ranks
        # Extra padding, so that `windows` covers the last row.
        self.size = int(padded.sum()) + self.widest

        self.tokens: Ints = self._spread(tokens, places, 0)
        self.logits: Floats = self._spread(np.log(seen), places, -np.inf)
        following = _following(levels, contexts, tokens, widths)
        self.leads_to: Ints = self._spread(self._rows[following], places, 0)
        self.widths = self._spread(widths.astype(np.int16), self._rows, 0)  # indexed by row id

        self.blocks: list[Block] = []
        for size in sizes[1:].tolist():  # a row of one token has nothing to shape
            if len(rows := self._rows[padded == size]):
                entries = slice(rows[0], rows[-1] + size)
                self.blocks.append(Block.of(self.logits, entries, size))

    def row(self, context: str) -> int:
        """The row of a context that has followers."""
        return int(self._rows[self._level_starts[len(context)] + self._counts.find(context)])

    def windows(self, values: NDArray[Any], width: int) -> NDArray[Any]:
        """A view in which `[row]` is the `width` values from that row's first entry on."""
        shape = (self.size - width + 1, width)
        return np.ndarray(shape, values.dtype, values, strides=values.strides * 2)

    def _spread(self, values: NDArray[Any], places: Ints, padding: float) -> NDArray[Any]:
        spread = np.full(self.size, padding, values.dtype)
        spread[places] = values
        return spread


def _following(levels: tuple[Level, ...], contexts: Ints, tokens: Ints, widths: Ints) -> Ints:
    """For each entry, the context that comes next: its own plus its token, after any back-off."""
    alphabet = len(levels[0].tokens)
    keys = contexts * alphabet + tokens  # in ascending order
    # For each context, the same without its first character.
    shortened = np.zeros(len(tokens) + 1, np.int64)
    start = alphabet
    for level in levels[1:]:
        end = start + len(level.tokens)
        wanted = shortened[contexts[start:end]] * alphabet + tokens[start:end]
        shortened[start + 1 : end + 1] = keys[:start].searchsorted(wanted) + 1
        start = end
    has_followers = np.zeros(len(shortened), bool)
    has_followers[: len(widths)] = widths > 0
    following = np.arange(1, len(shortened))
    while not (found := has_followers[following]).all():
        following = np.where(found, following, shortened[following])
    return following
