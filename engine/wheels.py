"""The wheels that a batch of runs draws from, in three kinds that write the same text.

A lone run has no axis for runs: its draw and its token are plain numbers, which is quicker.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.model import Model
from engine.outputs import tally
from engine.sampler import Floats, Ints, PerColumn, at_rank, land_each, penalise, shape_wheels
from engine.settings import Settings
from engine.transitions import Transitions

# Shaping one step takes as long as shaping this many entries of a whole table, plus this many
# for each run. That decides which of the two is the quicker.
_ENTRIES_A_STEP, _ENTRIES_A_RUN = 800, 80


class Wheels(Protocol):
    def spin(self, draws: PerColumn) -> PerColumn:
        """The token that each run's draw gives. The runs move on to their next wheels."""

    def keep(self, runs: NDArray[np.bool_]) -> None:
        """Go on with these runs only."""


def wheels_for(
    model: Model, settings: Settings, state: Hashable, written: Sequence[int], runs: int
) -> Wheels:
    """For `runs` runs that have all `written` the same tokens, and so are in the same `state`."""
    table = model.transitions(settings.context)
    if table is None:
        return _Predicted(model, settings, state, _Chooser(model, settings, written, runs), runs)
    row = table.row(model.predict(state).context or "")
    rows = np.full(runs, row) if runs > 1 else row
    step_by_step = (settings.max_tokens - len(written)) * (_ENTRIES_A_STEP + _ENTRIES_A_RUN * runs)
    if settings.penalised or step_by_step < table.size:
        return _ShapedEachStep(table, rows, _Chooser(model, settings, written, runs))
    return _ShapedOnce(table, rows, settings)


class _ShapedOnce:
    """Shapes the whole table first: with no penalty, a context always has the same wheel."""

    def __init__(self, table: Transitions, rows: PerColumn, settings: Settings) -> None:
        self._table, self._rows = table, rows
        ends, most_kept = np.ones(table.size), 1
        for entries, logits, columns in table.blocks:
            wheels = shape_wheels(logits, settings)
            ends[entries] = wheels.T.take(columns, 0).ravel()
            most_kept = max(most_kept, int(wheels.min(1).searchsorted(1)) + 1)
        # A window runs over into the next rows, but a draw lands before its own row ends.
        self._wheels = table.windows(ends, most_kept)

    def spin(self, draws: PerColumn) -> PerColumn:
        entries = self._rows + land_each(self._wheels[self._rows].T, draws)
        self._rows = self._table.leads_to[entries]
        return self._table.tokens[entries]

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._rows = self._rows[runs]


class _Chooser:
    """Takes runs through the sampler for one step, and counts what they write for the penalties."""

    def __init__(self, model: Model, settings: Settings, written: Sequence[int], runs: int) -> None:
        self._settings, self.penalised = settings, settings.penalised
        if self.penalised:
            self._repeats = np.tile(tally(model, written).astype(float), runs)
        # Where each run's counts start in `_repeats`.
        self.runs: PerColumn = np.arange(runs) * len(model.pieces) if runs > 1 else 0

    def ranks(self, logits: Floats, tokens: Any, runs: PerColumn, draws: PerColumn) -> PerColumn:
        """The rank, as the model gave it, of each token drawn. Only penalties read `tokens`."""
        if not self.penalised:
            return land_each(shape_wheels(logits, self._settings), draws)
        counted = tokens + runs
        scores, order = penalise(logits, tokens, self._repeats[counted], self._settings)
        ranks = at_rank(order, land_each(shape_wheels(scores, self._settings), draws))
        self._repeats[at_rank(counted, ranks)] += 1
        return ranks


class _ShapedEachStep:
    """Only the rows that the runs are on: for penalties, or a few steps through a large table."""

    def __init__(self, table: Transitions, rows: PerColumn, chooser: _Chooser) -> None:
        self._table, self._rows, self._chooser = table, rows, chooser
        self._logits = table.windows(table.logits, table.widest)
        self._tokens = table.windows(table.tokens, table.widest)

    def spin(self, draws: PerColumn) -> PerColumn:
        rows, widths = self._rows, self._table.widths[self._rows]
        width = widths.max() if widths.ndim else widths
        logits, tokens = self._logits[rows, :width].T, self._tokens[rows, :width].T
        if widths.ndim:
            logits[np.arange(width)[:, None] >= widths] = -np.inf
        entries = rows + self._chooser.ranks(logits, tokens, self._chooser.runs, draws)
        self._rows = self._table.leads_to[entries]
        return self._table.tokens[entries]

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._rows, self._chooser.runs = self._rows[runs], self._chooser.runs[runs]


class _Predicted:
    """Asks the model at each step: an LLM, or a corpus with too many contexts for a table."""

    def __init__(
        self, model: Model, settings: Settings, state: Hashable, chooser: _Chooser, runs: int
    ) -> None:
        self._model, self._context, self._chooser = model, settings.context, chooser
        self._states = [state] * runs

    def spin(self, draws: PerColumn) -> PerColumn:
        model, chooser = self._model, self._chooser
        proposals = [model.predict(state).candidates for state in self._states]
        # An LLM's token ids are slow to rank, and only penalties need them all.
        ids = [it.tokens for it in proposals] if chooser.penalised else None
        if draws.ndim:
            ranks = self._ranks([it.logits for it in proposals], ids, draws)
        else:
            ranks = [chooser.ranks(proposals[0].logits, ids and ids[0], chooser.runs, draws)]
        tokens = [it[rank] for it, rank in zip(proposals, ranks, strict=True)]
        self._states = [
            model.advance(state, token, self._context)
            for state, token in zip(self._states, tokens, strict=True)
        ]
        return np.array(tokens) if draws.ndim else tokens[0]

    def keep(self, runs: NDArray[np.bool_]) -> None:
        self._states = [self._states[run] for run in np.flatnonzero(runs)]
        self._chooser.runs = self._chooser.runs[runs]

    def _ranks(self, logits: list[Floats], ids: list[Ints] | None, draws: Floats) -> list[int]:
        """Each run's rank. They are shaped by size, so that one wide row does not pad them all."""
        by_size = defaultdict(list)
        for run, row in enumerate(logits):
            by_size[len(row).bit_length() // 6].append(run)
        ranks = np.empty(len(logits), np.int64)
        for runs in by_size.values():
            columns = _columns([logits[run] for run in runs], -np.inf)
            tokens = ids and _columns([ids[run] for run in runs], 0)
            ranks[runs] = self._chooser.ranks(
                columns, tokens, self._chooser.runs[runs], draws[runs]
            )
        return list(ranks.tolist())


def _columns(rows: list[NDArray[Any]], padding: float) -> NDArray[Any]:
    widths = np.array([len(row) for row in rows])
    filled = np.arange(widths.max()) < widths[:, None]
    padded = np.full(filled.shape, padding, rows[0].dtype)
    padded[filled] = np.concatenate(rows)
    return padded.T
