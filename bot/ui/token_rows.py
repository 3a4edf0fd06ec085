"""A distribution as a few rows, for a chart of bars or as text."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from bot.ui import markdown as md
from bot.ui.cards import Picture
from bot.ui.charts.bars import BarRow, Cell, bar_chart
from bot.ui.speaker import Speaker
from engine import Distribution, Outlook
from engine.distribution import Floats
from quizzes.monospace import PHONE_COLUMNS, monospace_table
from quizzes.wording import Text, percent

CUT = Text("coupé", "cut")
SPACE = Text("espace", "space")
OTHERS = Text("{count} autres", "{count} more")
MANY_OTHERS = Text.same("+{count}")
REST = Text("reste", "rest")
CHART_ALT = Text("Graphique en barres. {rows}", "Bar chart. {rows}")

_LONGEST_ALT = 1000
TABLE_ROWS = 4


def fold_ranks(size: int, kept: int, top: int, focus: Iterable[int] = ()) -> list[range]:
    """Group ranks into rows. The best `top`, the first one cut and those in `focus` are alone."""
    alone = {*range(top), kept, *focus}
    return _groups(size, {edge for rank in alone for edge in (rank, rank + 1)})


def _groups(size: int, edges: set[int]) -> list[range]:
    inside = sorted(edge for edge in edges if edge < size)
    return [range(start, end) for start, end in pairwise([*inside, size])]


def token_label(say: Speaker, spelt: str) -> str:
    return say(SPACE) if spelt == " " else md.head(md.visible(spelt), 14) or "∅"


def token_rows(
    say: Speaker, outlook: Outlook, columns: Sequence[Floats], top: int, marked: int | None = None
) -> list[BarRow]:
    """The rows of a bar chart. The last of `columns` holds the probabilities after filtering."""
    distribution = outlook.distribution
    rows = []
    focus = () if marked is None else (marked,)
    for ranks in fold_ranks(len(distribution.tokens), distribution.kept, top, focus):
        cells, cut = _cells(say, distribution, columns, ranks), ranks.start >= distribution.kept
        label = (
            token_label(say, outlook.spell(ranks.start))
            if len(ranks) == 1
            else say(OTHERS if len(ranks) < 1000 else MANY_OTHERS, count=len(ranks))
        )
        rows.append(BarRow(label, cells, cut, ranks.start == marked))
    return rows


def _cells(
    say: Speaker, distribution: Distribution, columns: Iterable[Floats], ranks: range
) -> list[Cell]:
    shares = [float(column[ranks.start : ranks.stop].sum()) for column in columns]
    cells = [Cell(share, percent(share, say.language)) for share in shares]
    if ranks.start >= distribution.kept:
        cells[-1] = Cell(0, say(CUT) if distribution.temperature else percent(0, say.language))
    return cells


def bar_picture(say: Speaker, titles: Sequence[str], rows: Sequence[BarRow]) -> Picture:
    return Picture(bar_chart(titles, rows), rows_alt(say, titles, rows))


def rows_alt(say: Speaker, titles: Sequence[str], rows: Sequence[BarRow]) -> str:
    described = [f"{row.label}: {' / '.join(cell.text for cell in row.cells)}" for row in rows]
    return md.head(say(CHART_ALT, rows="; ".join([" / ".join(titles), *described])), _LONGEST_ALT)


def figures(say: Speaker, outlook: Outlook, columns: Mapping[str, Floats], focus: int = 0) -> str:
    """A table of probabilities: the first tokens, then the other kept tokens, then the rest."""
    distribution, size = outlook.distribution, len(outlook.distribution.scores)
    rows = [["", *columns]]
    for ranks in _groups(size, {*range(TABLE_ROWS + 1), distribution.kept, focus, focus + 1}):
        if len(ranks) == 1:
            label = token_label(say, outlook.spell(ranks.start))
        else:
            others = OTHERS if len(ranks) < 10 else MANY_OTHERS  # a longer label would not fit
            label = say(REST if ranks.stop == size else others, count=len(ranks))
        rows.append(
            [label, *(it.text for it in _cells(say, distribution, columns.values(), ranks))]
        )
    return narrow_table([[label, *("".join(it.split()) for it in cells)] for label, *cells in rows])


def narrow_table(rows: Sequence[Sequence[str]]) -> str:
    """A table that a 360 px screen shows whole. A label with no room gets a line of its own."""
    _, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    room = PHONE_COLUMNS - sum(widths) - len(widths)
    fitted = [[label if len(label) <= room else "", *cells] for label, *cells in rows]
    lines = [
        line if len(label) <= room else f"{label}\n{line}"
        for (label, *_), line in zip(rows, monospace_table(fitted).split("\n"), strict=True)
    ]
    return md.block("\n".join(lines))
