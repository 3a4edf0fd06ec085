"""A whole distribution as upright bars, best first, once for each stage or temperature."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from bot.ui.charts.canvas import (
    MARGIN,
    WIDTH,
    Canvas,
    Ink,
    drawable,
    shortened,
    solid,
    text_width,
)

_PLOT = WIDTH - 2 * MARGIN
_HEADER, _AXIS, _GAP = 62, 56, 8
_TALLEST, _TALLEST_IN_ALL = 250, 450
_LOWEST_PANEL = 44  # room for the cut's caption
_HEAD_PITCH, _WIDEST_PITCH = 34, 161
_BLOCK_PITCH = 136
_ABOVE_A_BLOCK = 40  # room for the block's percentage
_STRIPE = 5
_INKS = (Ink.BLUE, Ink.TEAL, Ink.AMBER)


class Axis(NamedTuple):
    """The horizontal axis.

    The first tokens, the `head`, have a labelled bar each. The others are either `thin` unlabelled
    bars, or `blocks` that each stand for many tokens.
    """

    head: Sequence[str]
    head_name: str  # in place of the head's labels, if they do not fit
    thin: int = 0
    tail_name: str = ""
    blocks: Sequence[str] = ()

    def edges(self) -> list[float]:
        """The x at which each bar starts, then the x at which the last bar ends."""
        head, thin, blocks = len(self.head), self.thin, len(self.blocks)
        if blocks:
            pitches = [(_PLOT - _BLOCK_PITCH * blocks) / head] * head + [_BLOCK_PITCH] * blocks
        else:
            pitch = min(max(_PLOT / (head + thin), _HEAD_PITCH), _WIDEST_PITCH)
            pitches = [pitch] * head + [(_PLOT - pitch * head) / max(thin, 1)] * thin
        return list(accumulate(pitches, initial=float(MARGIN)))


class Cut(NamedTuple):
    bars_kept: int
    caption: str


class Panel(NamedTuple):
    title: str
    shares: Sequence[float]
    axis: Axis
    caption: str  # describes the bar at index `focus`
    focus: int = 0
    cut: Cut | None = None
    block_figures: Sequence[str] = ()

    def levels(self) -> list[float]:
        """The bars' heights. A block is wider than a bar, so it is lowered to keep its area."""
        edges, singles = self.axis.edges(), len(self.shares) - len(self.axis.blocks)
        spread = _BLOCK_PITCH / (edges[1] - edges[0])
        return [*self.shares[:singles], *(share / spread for share in self.shares[singles:])]

    def height(self, scale: float) -> float:
        levels = self.levels()
        blocks = levels[len(levels) - len(self.axis.blocks) :]
        above_blocks = (level * scale + _ABOVE_A_BLOCK for level in blocks)
        # The cut's caption goes above the first bar that is cut.
        above_cut = levels[self.cut.bars_kept] * scale + _LOWEST_PANEL if self.cut else 0
        return max(max(levels) * scale, _LOWEST_PANEL, above_cut, *above_blocks)


def skyline_chart(panels: Sequence[Panel]) -> bytes:
    """Draw the panels one under the other, at one scale. Neighbours with the same axis share it."""
    peaks = [max(panel.levels()) for panel in panels]
    scale = min(_TALLEST / max(peaks), _TALLEST_IN_ALL / sum(peaks))
    heights = [round(panel.height(scale)) for panel in panels]
    with_axis = [*(one.axis != below.axis for one, below in pairwise(panels)), True]
    canvas = Canvas(sum(heights) + (_HEADER + _GAP) * len(panels) + _AXIS * sum(with_axis))
    floor = 0
    for place, (panel, height) in enumerate(zip(panels, heights, strict=True)):
        ink, top = _INKS[place % len(_INKS)], floor + _HEADER
        floor = top + height
        _draw_bars(canvas, panel, ink, floor, scale)
        _draw_header(canvas, panel, ink, top - _HEADER / 2 + 6)
        if panel.cut:
            _draw_cut(canvas, panel.cut, panel.axis, top, floor)
        if with_axis[place]:
            _draw_axis(canvas, panel.axis, floor)
            floor += _AXIS
        floor += _GAP
    return canvas.png()


def _draw_bars(canvas: Canvas, panel: Panel, ink: Ink, floor: int, scale: float) -> None:
    levels, places = panel.levels(), pairwise(panel.axis.edges())
    kept = panel.cut.bars_kept if panel.cut else len(levels)
    figures = dict(enumerate(panel.block_figures, len(levels) - len(panel.block_figures)))
    canvas.line([(MARGIN, floor), (WIDTH - MARGIN, floor)], Ink.RULE)
    for place, (level, (start, end)) in enumerate(zip(levels, places, strict=True)):
        if not level:
            continue
        inset, middle = min((end - start) * 0.16, 5), (start + end) / 2
        left = round(start + inset)
        right = max(round(end - inset) - 1, left)
        peak = floor - max(level * scale, 3)  # even a tiny probability stays visible
        canvas.bar((left, peak, right, floor - 1), ink if place < kept else Ink.CUT)
        if place in figures:
            for x in range(left + _STRIPE - 2, right, _STRIPE):
                canvas.bar((x, peak, x + 1, floor - 1), Ink.GROUND)
            canvas.text(middle, peak - 22, figures[place], Ink.FAINT, "centre")
        elif place and place == panel.focus:
            pointer = [(middle, peak - 5), (middle - 10, peak - 21), (middle + 10, peak - 21)]
            canvas.draw.polygon(pointer, solid(Ink.TEXT))


def _draw_header(canvas: Canvas, panel: Panel, ink: Ink, y: float) -> None:
    title = shortened(panel.title, _PLOT * 0.6, bold=True)
    canvas.text(WIDTH - MARGIN, y, title, ink, "right", bold=True)
    pointed_at = 0 < panel.focus < len(panel.shares) - len(panel.axis.blocks)
    room = _PLOT - text_width(title, bold=True) - 16
    caption = shortened(f"▼ {panel.caption}" if pointed_at else panel.caption, room, bold=True)
    canvas.text(MARGIN + 2, y, caption, bold=True)
    # The blocks' percentages leave no room beside the cut, so its caption goes in the header.
    if panel.cut and panel.axis.blocks:
        spare = room - text_width(caption, bold=True) - 16
        if text_width(panel.cut.caption) < spare:
            canvas.text(MARGIN + room, y, panel.cut.caption, Ink.FAINT, "right")


def _draw_cut(canvas: Canvas, cut: Cut, axis: Axis, top: int, floor: int) -> None:
    x, width = axis.edges()[cut.bars_kept], text_width(cut.caption)
    for y in range(floor, top, -16):
        canvas.line([(x, y), (x, max(y - 9, top))], Ink.TEXT, 3)
    if not axis.blocks:
        fits = x + 10 + width <= WIDTH - MARGIN
        canvas.tag(x + 10 if fits else x - 10 - width, top + 14, cut.caption, Ink.FAINT)


def _draw_axis(canvas: Canvas, axis: Axis, floor: float) -> None:
    edges, head, y = axis.edges(), len(axis.head), floor + _AXIS / 2 + 2
    pitch = edges[1] - edges[0]
    labels = [shortened(label, pitch + 2) for label in axis.head]
    # If a label would be cut to a letter or two, one name for the whole head replaces them all.
    if all(drawable(it) and (len(it) > 3 or it in axis.head) for it in labels):
        for label, left in zip(labels, edges, strict=False):
            canvas.text(left + pitch / 2, y, label, Ink.TEXT, "centre")
    else:
        _draw_span(canvas, axis.head_name, edges[0], edges[head], y)
    if axis.thin:
        _draw_span(canvas, axis.tail_name, edges[head], edges[-1], y)
    for label, left in zip(axis.blocks, edges[head:], strict=False):
        canvas.text(left + _BLOCK_PITCH / 2, y, label, Ink.FAINT, "centre")


def _draw_span(canvas: Canvas, name: str, left: float, right: float, y: float) -> None:
    middle, half = (left + right) / 2, text_width(name) / 2 + 8
    for end, inner in ((left + 5, middle - half), (right - 5, middle + half)):
        if abs(end - middle) > half:
            canvas.line([(end, y - 14), (end, y), (inner, y)], Ink.CUT)
    canvas.text(min(middle, WIDTH - half), y, name, Ink.FAINT, "centre")
