"""The data files that ship in quizzes/lessons."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

SHIPPED = Path(__file__).parent / "lessons"

_Shape = TypeVar("_Shape")


def shipped_file(path: Path) -> str:
    """Shipped files are UTF-8, so the library that tells encodings apart need not be loaded."""
    return path.read_text("utf-8-sig")


def read_shipped(name: str, shape: type[_Shape]) -> _Shape:
    """The TOML file `name`, such as "09/tour.toml", validated as `shape`."""
    try:
        return TypeAdapter(shape).validate_python(tomllib.loads(shipped_file(SHIPPED / name)))
    except ValueError as error:
        error.add_note(f"in {SHIPPED / name}")
        raise
