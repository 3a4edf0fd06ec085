"""The sampler's stages, run for a whole batch of texts in each numpy call.

A *wheel* is the running total of a distribution's final probabilities, on which a draw lands.
Arrays here have a row for each rank and a column for each run, padded with logits of −∞.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from engine.distribution import Floats, Ints
from engine.model import Model
from engine.sampler import apply_filters, at_rank, penalise, temper
from engine.settings import Settings
from engine.transitions import Transitions


def shape_wheels(ranked_scores: Floats, settings: Settings) -> Floats:
    """`shape(...).wheel` for each column. The ranks that are cut get 1 or more, out of reach."""
    weights = temper(ranked_scores, settings.temperature)
    running = np.add.accumulate(weights)
    _, last_kept = apply_filters(weights, running, settings).popitem()
    running /= at_rank(running, last_kept)
    return running


def land_each(wheels: Floats, draws: Floats) -> Ints:
    """`land` for each column."""
    ranks: Ints = (wheels > draws).argmax(0)
    return ranks


class Wheels(Protocol):
    def spin(self, draws: Floats) -> Ints:
        """The token that each run's draw gives. The runs then move on to their next wheels."""

    def keep(self, runs: NDArray[np.bool_]) -> None:
        """Drop the runs whose flag in `runs` is false."""


def wheels_for(model: Model, prompt: str, settings: Settings, runs: int) -> Wheels:
    """The wheels for `runs` runs of one prompt, on a model that has a table for this context."""
    table = model.transitions(settings.context)
    assert table is not None
    start = model.predict(model.begin(prompt, settings.context))
    rows = np.full(runs, table.row(start.context or ""))
    if settings.penalised:
        return _ShapedEachStep(table, rows, settings, len(model.pieces))
    return _ShapedOnce(table, rows, settings)


class _ShapedOnce:
    """Shapes the whole table first: with no penalty, a context always has the same wheel."""

    def __init__(self, table: Transitions, rows: Ints, settings: Settings) -> None:
        self._table, self._rows = table, rows
        ends, most_kept = np.ones(table.size), 1
        for entries, logits, columns in table.blocks:
            wheels = shape_wheels(logits, settings)
            ends[entries] = wheels.T.take(columns, 0).ravel()
            most_kept = max(most_kept, int(wheels.min(1).searchsorted(1)) + 1)
        # A row's window may run on into the next rows. That is harmless: the row's own wheel
        # reaches 1, so every draw lands before it ends.
        self._wheels = table.windows(ends, most_kept)

    def spin(self, draws: Floats) -> Ints:
        entries: Ints = self._rows + land_each(self._wheels[self._rows].T, draws)
        self._rows = self._table.leads_to[entries]
        return self._table.tokens[entries]

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._rows = self._rows[runs]


class _ShapedEachStep:
    """Shapes only the runs' current rows, since penalties give each run wheels of its own."""

    def __init__(self, table: Transitions, rows: Ints, settings: Settings, vocabulary: int) -> None:
        self._table, self._rows, self._settings = table, rows, settings
        self._logits = table.windows(table.logits, table.widest)
        self._tokens = table.windows(table.tokens, table.widest)
        # The runs' counts lie end to end: a run's count of a token is at its offset + the token.
        self._repeats = np.zeros(len(rows) * vocabulary)
        self._offsets = np.arange(len(rows)) * vocabulary

    def spin(self, draws: Floats) -> Ints:
        rows, widths = self._rows, self._table.widths[self._rows]
        width = widths.max()
        logits, tokens = self._logits[rows, :width].T, self._tokens[rows, :width].T
        logits[np.arange(width)[:, None] >= widths] = -np.inf
        repeats = self._repeats[tokens + self._offsets]
        scores, order = penalise(logits, tokens, repeats, self._settings)
        landed = land_each(shape_wheels(scores, self._settings), draws)
        entries: Ints = rows + at_rank(order, landed)  # the table keeps the order before penalties
        drawn = self._table.tokens[entries]
        self._repeats[drawn + self._offsets] += 1
        self._rows = self._table.leads_to[entries]
        return drawn

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._rows, self._offsets = self._rows[runs], self._offsets[runs]
