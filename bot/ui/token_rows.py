"""A distribution as a few rows, for a chart and for the same figures in text."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.ui import markdown as md
from bot.ui.cards import Picture
from bot.ui.charts.bars import BarRow, Cell, bar_chart
from bot.ui.speaker import Speaker
from engine import Outlook
from engine.sampler import Floats
from quizzes.wording import NO_BREAK, Text, percent

CUT = Text("coupé", "cut")
SPACE = Text("espace", "space")
OTHERS = Text("{count} autres", "{count} more")
MANY_OTHERS = Text.same("+{count}")
CHART_ALT = Text("Graphique en barres. {rows}", "Bar chart. {rows}")

_LONGEST_ALT = 1000
_TABLE_ROWS = 4


def fold_ranks(size: int, kept: int, top: int, focus: Iterable[int] = ()) -> list[range]:
    """The best `top` ranks, the first one cut and `focus`, each alone; the others in groups."""
    alone = {*range(top), kept, *focus}
    edges = sorted({edge for rank in alone for edge in (rank, rank + 1) if edge < size} | {size})
    return [range(start, end) for start, end in pairwise(edges)]


def token_label(say: Speaker, spelt: str) -> str:
    return say(SPACE) if spelt == " " else md.head(md.visible(spelt), 14) or "∅"


def token_rows(
    say: Speaker, outlook: Outlook, columns: Sequence[Floats], top: int, marked: int | None = None
) -> list[BarRow]:
    """The last column is what comes out of the filter."""
    distribution = outlook.distribution
    rows = []
    focus = () if marked is None else (marked,)
    for ranks in fold_ranks(len(distribution.tokens), distribution.kept, top, focus):
        shares = [float(column[ranks.start : ranks.stop].sum()) for column in columns]
        cells = [Cell(share, percent(share, say.language)) for share in shares]
        cut = ranks.start >= distribution.kept
        if cut:
            cells[-1] = Cell(0, say(CUT) if distribution.temperature else percent(0, say.language))
        label = (
            token_label(say, outlook.spell(ranks.start))
            if len(ranks) == 1
            else say(OTHERS if len(ranks) < 1000 else MANY_OTHERS, count=len(ranks))
        )
        rows.append(BarRow(label, cells, cut, ranks.start == marked))
    return rows


def bar_picture(say: Speaker, titles: Sequence[str], rows: Sequence[BarRow]) -> Picture:
    return Picture(bar_chart(titles, rows), rows_alt(say, titles, rows))


def rows_alt(say: Speaker, titles: Sequence[str], rows: Sequence[BarRow]) -> str:
    described = [f"{row.label}: {' / '.join(cell.text for cell in row.cells)}" for row in rows]
    return md.head(say(CHART_ALT, rows="; ".join([" / ".join(titles), *described])), _LONGEST_ALT)


def rows_table(titles: Sequence[str], rows: Sequence[BarRow]) -> str:
    """The figures of the first tokens, and of the first one cut, as text."""
    first_cut = next((row for row in rows if row.cut), None)
    shown = [row for place, row in enumerate(rows) if place < _TABLE_ROWS or row is first_cut]
    header = ["", *(title.replace(" = ", "=") for title in titles)]
    body = [
        [md.head(row.label, 7), *(cell.text.replace(NO_BREAK, "") for cell in row.cells)]
        for row in shown
    ]
    return md.table([header, *body])
