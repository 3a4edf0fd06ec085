"""Which lesson a file is meant to be, even when the file does not load."""

import re
from pathlib import Path
from typing import NamedTuple

from corpus.text import TextError
from quizzes.loading import read_file

_ID = re.compile(r"""^[ \t]*id[ \t]*=[ \t]*["']([^"'\n]+)["']""", re.MULTILINE)
_SLOT = re.compile(r"""^[ \t]*slot[ \t]*=[ \t]*["']?(\d{1,3})\b""", re.MULTILINE)


class Claim(NamedTuple):
    """The id and slot written in a file. Each is None if it cannot be read."""

    lesson_id: str | None
    slot: int | None


def claim_of(path: Path) -> Claim:
    try:
        header = re.split(r"(?m)^[ \t]*\[\[", read_file(path), maxsplit=1)[0]
    except (OSError, TextError):
        header = ""
    lesson_id, slot = _ID.search(header), _SLOT.search(header)
    return Claim(lesson_id[1] if lesson_id else None, int(slot[1]) if slot else None)
