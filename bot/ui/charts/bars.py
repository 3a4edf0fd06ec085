"""A table of bars: a row per token, a column per stage or temperature."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.charts.canvas import MARGIN, WIDTH, Canvas, Ink, drawable, shortened, text_width

_HEADER = 66
_ROW = 50
_BAR = 26
_GAP = 14
_WIDEST_LABEL = {1: 330, 2: 180}  # in pixels, for one column and for two or more
_COLUMN_INKS = (Ink.BLUE, Ink.TEAL, Ink.AMBER)


class Cell(NamedTuple):
    share: float
    text: str
    frame: float = 0  # a second share to compare with, drawn as an outline over the bar

    @property
    def reach(self) -> float:
        return max(self.share, self.frame)


class BarRow(NamedTuple):
    label: str
    cells: Sequence[Cell]
    cut: bool = False  # drawn in grey; the last cell should also say "cut" in words
    marked: bool = False


def bar_chart(columns: Sequence[str], rows: Sequence[BarRow]) -> bytes:
    canvas = Canvas(_HEADER + _ROW * len(rows) + MARGIN)
    room = _WIDEST_LABEL[min(len(columns), 2)]
    # A token that the font cannot draw is labelled with its row number.
    labels = [
        shortened(row.label if drawable(row.label) else f"#{n}", room, bold=True)
        for n, row in enumerate(rows, 1)
    ]
    labels_end = MARGIN + max(text_width(label, bold=True) for label in labels)
    pitch = (WIDTH - MARGIN / 2 - labels_end - _GAP) / len(columns)
    lefts = [labels_end + _GAP + pitch * column for column in range(len(columns))]
    # One scale for all columns: the largest at which every bar and its figure fit.
    scale = min(
        (
            max(pitch - text_width(cell.text) - _GAP, 20) / cell.reach
            for row in rows
            for cell in row.cells
            if cell.reach > 1e-6
        ),
        default=0,
    )
    for left, title, ink in zip(lefts, columns, _COLUMN_INKS, strict=False):
        canvas.text(left - 2, _HEADER / 2 + 2, title, ink, bold=True)
    for place, (row, label) in enumerate(zip(rows, labels, strict=True)):
        top = _HEADER + _ROW * place
        middle = top + _ROW / 2
        if place == 0 or row.cut != rows[place - 1].cut:
            rule = Ink.FAINT if place else Ink.RULE
            canvas.line([(MARGIN, top), (WIDTH - MARGIN, top)], rule)
        text_ink = Ink.FAINT if row.cut else Ink.TEXT
        canvas.text(labels_end, middle, label, text_ink, "right", bold=True)
        for left, cell, ink in zip(lefts, row.cells, _COLUMN_INKS, strict=False):
            right = left + cell.share * scale
            if cell.share:
                box = (left, middle - _BAR / 2, max(right, left + 1), middle + _BAR / 2)
                canvas.bar(box, Ink.CUT if row.cut else ink)
            if cell.frame:
                canvas.outline(
                    (left, top + 5, left + cell.frame * scale + 1, top + _ROW - 5), Ink.AMBER
                )
            canvas.text(
                left + cell.reach * scale + (5 if cell.reach else -2), middle, cell.text, text_ink
            )
        if row.marked:
            frame = (6, top + 1, WIDTH - 6, top + _ROW - 1)
            canvas.frame(frame, Ink.TEXT)
    return canvas.png()
