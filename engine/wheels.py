"""The sampler's stages, run for a whole batch of texts in each numpy call.

A *wheel* is the running total of a distribution's final probabilities, on which a draw lands.
Arrays here have a row for each rank and a column for each run, padded with logits of −∞.
The three kinds of `Wheels` write the same texts, and `wheels_for` picks the quickest.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.distribution import Floats, Ints
from engine.model import Model
from engine.sampler import apply_filters, at_rank, penalise, temper
from engine.settings import Settings
from engine.transitions import Transitions

# The cost of shaping one step of a batch, counted in entries of a table that is shaped all at once:
# a fixed part, and a part for each run.
_ENTRIES_A_STEP, _ENTRIES_A_RUN = 800, 80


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
        """Go on with these runs only."""


def wheels_for(model: Model, settings: Settings, state: Hashable, runs: int) -> Wheels:
    """The wheels for `runs` runs that all start from `state`."""
    table = model.transitions(settings.context)
    if table is None:
        return _Predicted(model, settings, state, runs)
    rows = np.full(runs, table.row(model.predict(state).context or ""))
    step_by_step = settings.max_tokens * (_ENTRIES_A_STEP + _ENTRIES_A_RUN * runs)
    if settings.penalised or step_by_step < table.size:
        return _ShapedEachStep(table, rows, _Chooser(model, settings, runs))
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


class _Chooser:
    """Takes runs through the sampler for one step, and counts what they write for the penalties."""

    def __init__(self, model: Model, settings: Settings, runs: int) -> None:
        self._settings, self.penalised = settings, settings.penalised
        # The runs' counts lie end to end: a run's count of a token is at its offset + the token.
        self._repeats = np.zeros(runs * len(model.pieces) if self.penalised else 0)
        self.offsets = np.arange(runs) * len(model.pieces)

    def ranks(self, logits: Floats, tokens: Any, offsets: Ints, draws: Floats) -> Ints:
        """The rank, as the model gave it, of each token drawn. Only penalties read `tokens`."""
        if not self.penalised:
            return land_each(shape_wheels(logits, self._settings), draws)
        counted = tokens + offsets
        scores, order = penalise(logits, tokens, self._repeats[counted], self._settings)
        ranks: Ints = at_rank(order, land_each(shape_wheels(scores, self._settings), draws))
        self._repeats[at_rank(counted, ranks)] += 1
        return ranks


class _ShapedEachStep:
    """Shapes only the runs' current rows: for penalties, or for a few steps in a large table."""

    def __init__(self, table: Transitions, rows: Ints, chooser: _Chooser) -> None:
        self._table, self._rows, self._chooser = table, rows, chooser
        self._logits = table.windows(table.logits, table.widest)
        self._tokens = table.windows(table.tokens, table.widest)

    def spin(self, draws: Floats) -> Ints:
        rows, widths = self._rows, self._table.widths[self._rows]
        width = widths.max()
        logits, tokens = self._logits[rows, :width].T, self._tokens[rows, :width].T
        logits[np.arange(width)[:, None] >= widths] = -np.inf
        entries: Ints = rows + self._chooser.ranks(logits, tokens, self._chooser.offsets, draws)
        self._rows = self._table.leads_to[entries]
        return self._table.tokens[entries]

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._rows, self._chooser.offsets = self._rows[runs], self._chooser.offsets[runs]


class _Predicted:
    """Asks the model at each step, for a model that has no table of its predictions."""

    def __init__(self, model: Model, settings: Settings, state: Hashable, runs: int) -> None:
        self._model, self._context = model, settings.context
        self._chooser = _Chooser(model, settings, runs)
        self._states = [state] * runs

    def spin(self, draws: Floats) -> Ints:
        proposals = [self._model.predict(state).candidates for state in self._states]
        ids = [it.tokens for it in proposals] if self._chooser.penalised else None
        ranks = self._ranks([it.logits for it in proposals], ids, draws)
        tokens = [it[rank] for it, rank in zip(proposals, ranks, strict=True)]
        self._states = [
            self._model.advance(state, token, self._context)
            for state, token in zip(self._states, tokens, strict=True)
        ]
        return np.array(tokens)

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._states = [self._states[run] for run in np.flatnonzero(runs)]
        self._chooser.offsets = self._chooser.offsets[runs]

    def _ranks(self, logits: list[Floats], ids: list[Ints] | None, draws: Floats) -> list[int]:
        """The rank that each run draws."""
        # Runs are grouped by their number of candidates, so that one with many does not pad all.
        by_size = defaultdict(list)
        for run, row in enumerate(logits):
            by_size[len(row).bit_length() // 6].append(run)
        ranks = np.empty(len(logits), np.int64)
        for runs in by_size.values():
            columns = _columns([logits[run] for run in runs], -np.inf)
            tokens = ids and _columns([ids[run] for run in runs], 0)
            ranks[runs] = self._chooser.ranks(
                columns, tokens, self._chooser.offsets[runs], draws[runs]
            )
        return list(ranks.tolist())


def _columns(rows: list[NDArray[Any]], padding: float) -> NDArray[Any]:
    """Arrays of different lengths as the columns of one, padded at the bottom."""
    widths = np.array([len(row) for row in rows])
    filled = np.arange(widths.max()) < widths[:, None]
    padded = np.full(filled.shape, padding, rows[0].dtype)
    padded[filled] = np.concatenate(rows)
    return padded.T
