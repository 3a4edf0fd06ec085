"""The data files that ship in quizzes/lessons."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from corpus.text import decode

SHIPPED = Path(__file__).parent / "lessons"

_Shape = TypeVar("_Shape")


def read_shipped(name: str, shape: type[_Shape]) -> _Shape:
    """The TOML file `name`, such as "09/tour.toml", validated as `shape`."""
    try:
        return TypeAdapter(shape).validate_python(
            tomllib.loads(decode((SHIPPED / name).read_bytes()))
        )
    except ValueError as error:
        error.add_note(f"in {SHIPPED / name}")
        raise
