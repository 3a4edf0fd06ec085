"""A line chart of two shares as one setting varies."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.ui.charts.canvas import MARGIN, WIDTH, Canvas, Ink, solid

_HEIGHT = 500
_LEFT, _RIGHT, _TOP, _BOTTOM = 122, WIDTH - 44, 124, _HEIGHT - 66
_MARK = 9


class Curve(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]


def curve_chart(
    curves: tuple[Curve, Curve], ticks: dict[float, str], share_label: Callable[[float], str]
) -> bytes:
    """Discs mark the first curve and squares the second."""
    canvas = Canvas(_HEIGHT)

    def place(value: float, share: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * value / max(ticks), _BOTTOM - (_BOTTOM - _TOP) * share

    for share in (0, 0.25, 0.5, 0.75, 1):
        _, y = place(0, share)
        canvas.line([(_LEFT, y), (_RIGHT, y)], Ink.RULE)
        canvas.text(_LEFT - 16, y, share_label(share), Ink.FAINT, "right")
    for value, label in ticks.items():
        canvas.text(place(value, 0)[0], _BOTTOM + 36, label, Ink.FAINT, "centre")
    styles = ((Ink.BLUE, canvas.draw.ellipse), (Ink.AMBER, canvas.draw.rectangle))
    for line, (curve, (ink, mark)) in enumerate(zip(curves, styles, strict=True)):
        points = [place(*point) for point in curve.points]
        legend = (MARGIN + 20, 34 + 42 * line)
        canvas.line(points, ink, 5)
        for x, y in [*points, legend]:
            mark((x - _MARK, y - _MARK, x + _MARK, y + _MARK), solid(ink))
        canvas.text(legend[0] + 22, legend[1], curve.name, ink, bold=True)
    return canvas.png()
