"""The parts that a card is made of."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

# Discord's limits. Autocomplete suggestions have the same ones as a menu's options.
MOST_OPTIONS = 25
LONGEST_OPTION = 100
LONGEST_FIELD = 4000
_LARGEST_UPLOAD = 9 * 2**20

Tone = Literal["lab", "quiz", "right", "wrong"]


class Button(NamedTuple):
    label: str
    id: str
    style: Literal["secondary", "primary", "danger"] = "secondary"
    emoji: str | None = None
    disabled: bool = False


class Row:
    """Up to five buttons. Those given as None are left out."""

    def __init__(self, *buttons: Button | None) -> None:
        self.buttons = [button for button in buttons if button]


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    emoji: str | None = None


class Menu(NamedTuple):
    placeholder: str
    id: str
    options: Sequence[Option]
    most: int = 1


class Picture(NamedTuple):
    png: bytes
    alt: str


class Attachment(NamedTuple):
    name: str
    data: bytes

    @classmethod
    def fitted(cls, name: str, data: bytes) -> "Attachment":
        """An attachment, zipped if the data is too large for Discord."""
        if len(data) <= _LARGEST_UPLOAD:
            return cls(name, data)
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, data)
        return cls(f"{name}.zip", file.getvalue())


class Divider:
    pass


Block = str | Row | Menu | Picture | Attachment | Divider | None


@dataclass(frozen=True)
class Card:
    blocks: Sequence[Block]  # blocks that are None or empty are left out
    tone: Tone = "lab"
    ignores_double_tap: bool = False  # for a card that must be read before a button is pressed


class Field(NamedTuple):
    name: str
    label: str
    help: str | None = None
    value: str = ""
    long: bool = False
    required: bool = False
    max_length: int | None = None


class Form(NamedTuple):
    title: str
    id: str
    fields: Sequence[Field]


def notice(*blocks: Block) -> Card:
    """A warning card, used for refusals too."""
    first, *rest = blocks
    return Card([f"⚠️ {first}", *rest], "wrong")
