"""One line of `minilab doctor`."""

from typing import Literal, NamedTuple

Level = Literal["ok", "note", "fix"]


class Diagnostic(NamedTuple):
    level: Level
    text: str
