"""The wheel of one draw."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.charts.canvas import WIDTH, Canvas, Ink, drawable, shortened, solid

_HEIGHT = 440
_RADIUS = 158
_HOLE = 92
_WIDEST_LABEL = 140
_LABEL_SPACING = 0.05  # as a fraction of the circle


class Slice(NamedTuple):
    start: float
    end: float
    label: str
    chosen: bool = False


def wheel_chart(slices: Sequence[Slice], draw: float, caption: tuple[str, str]) -> bytes:
    """The wheel runs clockwise from the top, and a needle points at `draw`."""
    canvas = Canvas(_HEIGHT)
    x, y = WIDTH / 2, _HEIGHT / 2

    def point(turn: float, radius: float) -> tuple[float, float]:
        return x + radius * math.sin(turn * math.tau), y - radius * math.cos(turn * math.tau)

    def disc(radius: float) -> tuple[float, float, float, float]:
        return x - radius, y - radius, x + radius, y + radius

    for piece in slices:
        # The chosen slice sticks out, so that colour is not its only sign.
        radius, ink = (_RADIUS + 14, Ink.AMBER) if piece.chosen else (_RADIUS, Ink.CUT)
        start = piece.start * 360 - 90
        canvas.draw.pieslice(disc(radius), start, max(piece.end * 360 - 90, start + 1), solid(ink))
    for piece in slices:
        if len(slices) > 1 and piece.end - piece.start > 0.01:
            canvas.line([(x, y), point(piece.start, _RADIUS + 16)], Ink.GROUND, 3)
    canvas.draw.ellipse(disc(_HOLE), solid(Ink.GROUND))

    labelled: list[float] = []
    for piece in sorted(slices, key=lambda it: not it.chosen):
        middle = (piece.start + piece.end) / 2
        apart = all(abs((middle - other + 0.5) % 1 - 0.5) > _LABEL_SPACING for other in labelled)
        if piece.label and apart and drawable(piece.label):
            labelled.append(middle)
            label = shortened(piece.label, _WIDEST_LABEL, bold=piece.chosen)
            ink = Ink.AMBER if piece.chosen else Ink.FAINT
            at = point(middle, _RADIUS + 34)
            canvas.text(*at, label, ink, "left" if middle < 0.5 else "right", bold=piece.chosen)

    needle = [
        point(draw - 0.025, _HOLE - 22),
        point(draw, _HOLE + 34),
        point(draw + 0.025, _HOLE - 22),
    ]
    canvas.draw.polygon(needle, solid(Ink.TEXT), solid(Ink.GROUND), 2)
    canvas.text(x, y - 17, caption[0], Ink.FAINT, "centre")
    canvas.text(x, y + 17, caption[1], Ink.TEXT, "centre", bold=True)
    return canvas.png()
