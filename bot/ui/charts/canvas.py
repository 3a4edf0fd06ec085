"""A small drawing surface for pictures that a phone shows about 270 px wide."""

import io
from enum import IntEnum
from functools import cache, lru_cache
from typing import Literal

import fontpkg_inter
from PIL import Image, ImageDraw, ImageFont

WIDTH = 680
MARGIN = 18
TEXT_SIZE = 30  # about 12 px once scaled down on a phone

Align = Literal["left", "centre", "right"]
Box = tuple[float, float, float, float]

_SHADES = 16


class Ink(IntEnum):
    GROUND = 0
    TEXT = 1
    FAINT = 2
    RULE = 3
    CUT = 4
    BLUE = 5
    TEAL = 6
    AMBER = 7


# The picture has its own dark background, so it looks the same in Discord's light theme.
_COLOURS = {
    Ink.GROUND: (27, 30, 40),
    Ink.TEXT: (242, 244, 248),
    Ink.FAINT: (170, 177, 192),
    Ink.RULE: (58, 63, 79),
    Ink.CUT: (112, 119, 136),
    Ink.BLUE: (116, 160, 255),
    Ink.TEAL: (72, 205, 176),
    Ink.AMBER: (255, 193, 84),
}
# Each ink has a range of shades, for anti-aliased text. A palette image is quick to encode as PNG.
_PALETTE = [
    round(ground + (channel - ground) * shade / (_SHADES - 1))
    for ink in Ink
    for shade in range(_SHADES)
    for channel, ground in zip(_COLOURS[ink], _COLOURS[Ink.GROUND], strict=True)
]


def solid(ink: Ink) -> int:
    return ink * _SHADES + _SHADES - 1


class Canvas:
    def __init__(self, height: float) -> None:
        self._image = Image.new("P", (WIDTH, round(height)), solid(Ink.GROUND))
        self._image.putpalette(_PALETTE)
        self.draw = ImageDraw.Draw(self._image)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        ink: Ink = Ink.TEXT,
        align: Align = "left",
        *,
        bold: bool = False,
    ) -> None:
        """Draw text over the background. `y` is the vertical middle of the line."""
        letters, mask = _lettering(text, ink, bold)
        left = x - letters.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._image.paste(letters, (round(left), round(y - letters.height / 2)), mask)

    def tag(self, x: float, y: float, text: str, ink: Ink) -> None:
        """Draw text on a patch of background colour, so that it stays readable over a bar."""
        self.bar(
            (x, y - TEXT_SIZE / 2 - 2, x + text_width(text), y + TEXT_SIZE / 2 + 2), Ink.GROUND
        )
        self.text(x, y, text, ink)

    def bar(self, box: Box, ink: Ink) -> None:
        self.draw.rectangle(box, fill=solid(ink))

    def outline(self, box: Box, ink: Ink) -> None:
        self.draw.rectangle(box, outline=solid(ink), width=3)

    def frame(self, box: Box, ink: Ink) -> None:
        self.draw.rounded_rectangle(box, 10, outline=solid(ink), width=3)

    def line(self, points: list[tuple[float, float]], ink: Ink, width: int = 2) -> None:
        self.draw.line(points, fill=solid(ink), width=width, joint="curve")

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "PNG", compress_level=1)
        return file.getvalue()


def text_width(text: str, *, bold: bool = False) -> int:
    return _lettering(text, Ink.TEXT, bold)[0].width


def drawable(text: str) -> bool:
    return text.isascii() or all(map(_has_glyph, text))


@lru_cache(maxsize=2048)
def _has_glyph(character: str) -> bool:
    missing = _lettering("\uffff", Ink.TEXT, False)[0]
    return _lettering(character, Ink.TEXT, False)[0].tobytes() != missing.tobytes()


def shortened(text: str, width: float, *, bold: bool = False) -> str:
    while len(text) > 1 and text_width(text, bold=bold) > width:
        text = text.removesuffix("…")[:-1] + "…"
    return text


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    path = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
    font = ImageFont.truetype(path, TEXT_SIZE, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([14, 700 if bold else 450])
    return font


@lru_cache(maxsize=192)
def _lettering(text: str, ink: Ink, bold: bool) -> tuple[Image.Image, Image.Image]:
    """The text as an image and its mask. Cached, as labels recur and drawing text is slow."""
    font = _font(bold)
    coverage = Image.new("L", (round(font.getlength(text)) + 4, TEXT_SIZE + 14))
    ImageDraw.Draw(coverage).text((2, coverage.height / 2), text, 255, font, anchor="lm")
    shades = coverage.point(_shade_table(ink))
    mask = coverage.point(_INKED, "1")
    return Image.frombytes("P", shades.size, shades.tobytes()), mask


@cache
def _shade_table(ink: Ink) -> list[int]:
    return [ink * _SHADES + coverage * _SHADES // 256 for coverage in range(256)]


_INKED = [255 * (coverage * _SHADES >= 256) for coverage in range(256)]
