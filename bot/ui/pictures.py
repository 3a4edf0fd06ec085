"""The picture of a whole distribution, from a handful of tokens to an LLM's fifty thousand."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from bot.ui import markdown as md
from bot.ui.cards import Picture
from bot.ui.charts.canvas import drawable
from bot.ui.charts.skyline import Axis, Cut, Panel, skyline_chart
from bot.ui.distribution import is_filtered, stage_columns
from bot.ui.speaker import Speaker
from bot.ui.token_rows import MANY_OTHERS, OTHERS
from engine import Outlook
from engine.distribution import Floats
from quizzes.wording import Text, percent

_HEAD = 10
_MOST_BARS = 130  # with more tokens than this, the tail is drawn in blocks
_BLOCK_ENDS = (100, 1000)
_FEWEST_IN_A_TAIL = 5

FIRST = Text("{count} premiers", "first {count}")
CUT = Text("{count:coupé/coupés}", "{count} cut")
CUT_TO_ZERO = Text("coupés : 0 %", "cut: 0%")
ALT = Text(
    "Les chances de chaque token, du plus probable au moins probable. {panels}",
    "Each token’s chance, from the most probable to the least. {panels}",
)
BLOCKS_NOTE = Text(
    "Un bloc rayé regroupe de nombreux tokens rares, et donne leur total.",
    "A striped block groups many rare tokens, and gives their total.",
)


def stages_picture(
    say: Speaker,
    outlook: Outlook,
    focus: int = 0,
    share_text: Callable[[float], str] | None = None,
) -> Picture:
    """A panel for each stage. The last two show the cut, before and after renormalising."""
    bars = _Bars(say, outlook, focus, share_text)
    panels = [bars.panel(*column) for column in stage_columns(say, outlook.distribution).items()]
    if cut := bars.cut():
        panels[-2] = panels[-2]._replace(cut=cut)
        panels[-1] = panels[-1]._replace(cut=cut._replace(caption=say(CUT_TO_ZERO)))
    return _picture(say, panels)


def distribution_picture(say: Speaker, panels: Sequence[tuple[str, Outlook]]) -> Picture:
    """A titled panel for each outlook, showing its distribution before filtering, and the cut."""
    drawn = []
    for title, outlook in panels:
        bars = _Bars(say, outlook)
        drawn.append(bars.panel(title, outlook.distribution.tempered)._replace(cut=bars.cut()))
    return _picture(say, drawn)


def blocks_note(say: Speaker, outlook: Outlook) -> str | None:
    return say(BLOCKS_NOTE) if len(outlook.distribution.scores) > _MOST_BARS else None


def bar_starts(size: int, kept: int) -> list[int]:
    """The first rank in each bar. No bar holds both kept tokens and cut ones."""
    if size <= _MOST_BARS:
        return list(range(size))
    ends = [end for end in _BLOCK_ENDS if 2 * end < size] or [size // 2]
    if _HEAD < kept < size:
        ends[int(np.abs(np.log(np.divide(ends, kept))).argmin())] = kept
    return [*range(_HEAD + 1), *sorted(ends)]


class _Bars:
    """Groups an outlook's tokens into the bars of a chart."""

    def __init__(
        self,
        say: Speaker,
        outlook: Outlook,
        focus: int = 0,
        share_text: Callable[[float], str] | None = None,
    ) -> None:
        self._say, self._outlook, self._focus = say, outlook, focus
        self._share_text = share_text or (lambda share: percent(share, say.language))
        self._size = len(outlook.distribution.scores)
        self._starts = bar_starts(self._size, outlook.distribution.kept)
        self._axis = self._make_axis()

    def panel(self, title: str, shares: Floats) -> Panel:
        name = self._label(self._focus)
        caption = f"{name if drawable(name) else ''}  {self._share_text(shares[self._focus])}"
        heights = np.add.reduceat(shares, self._starts).tolist()
        blocks = heights[len(heights) - len(self._axis.blocks) :]
        figures = [percent(share, self._say.language) for share in blocks]
        focus = self._bar_of(self._focus)
        return Panel(title, heights, self._axis, caption.strip(), focus, block_figures=figures)

    def cut(self) -> Cut | None:
        distribution = self._outlook.distribution
        if not is_filtered(distribution):
            return None
        caption = self._say(CUT, count=self._size - distribution.kept)
        return Cut(self._bar_of(distribution.kept), caption)

    def _bar_of(self, rank: int) -> int:
        return int(np.searchsorted(self._starts, rank, "right")) - 1

    def _label(self, rank: int) -> str:
        return md.head(md.visible(self._outlook.spell(rank)), 12) or "∅"

    def _make_axis(self) -> Axis:
        say, size = self._say, self._size
        head = size if size < _HEAD + _FEWEST_IN_A_TAIL else _HEAD
        axis = Axis([self._label(rank) for rank in range(head)], say(FIRST, count=head))
        if size <= _MOST_BARS:
            return axis._replace(thin=size - head, tail_name=say(OTHERS, count=size - head))
        blocks = pairwise([*self._starts[head:], size])
        return axis._replace(blocks=[say(MANY_OTHERS, count=end - start) for start, end in blocks])


def _picture(say: Speaker, panels: Sequence[Panel]) -> Picture:
    described = [
        ", ".join([it.title, " ".join(it.caption.split()), *([it.cut.caption] if it.cut else [])])
        for it in panels
    ]
    return Picture(skyline_chart(panels), say(ALT, panels="; ".join(described)))
