"""What is wrong with a lesson file, in words that its author can act on."""

from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

_Parsed = TypeVar("_Parsed", bound=BaseModel)
_CAUSES = {
    "extra_forbidden": "unknown key",
    "unexpected_keyword_argument": "unknown key",
    "missing": "this key is required",
    "string_pattern_mismatch": "use up to 40 lower-case letters, digits, - and _",
    "string_type": "expected text, in quotes",
    "tuple_type": "expected a list, in [ ]",
    "model_type": "expected a table, in { }",
}


class Problem(NamedTuple):
    file: Path
    question: str | None
    cause: str

    def __str__(self) -> str:
        where = f", question {self.question}" if self.question else ""
        return f"{self.file.name}{where}: {self.cause}"


def causes_of(invalid: ValidationError) -> list[str]:
    causes = []
    for error in invalid.errors():
        key = " ".join(f"#{p + 1}" if isinstance(p, int) else p for p in error["loc"])
        lines = _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, ")).splitlines()
        causes += [f"{key}: {line}" if key else line for line in lines]
    return causes


def validated(
    kind: type[_Parsed], table: Any, path: Path, question: str | None, problems: list[Problem]
) -> _Parsed | None:
    try:
        return kind.model_validate(table)
    except ValidationError as invalid:
        found = [Problem(path, question, cause) for cause in causes_of(invalid)]
        unknown = [error["loc"] for error in invalid.errors() if error["type"] == "extra_forbidden"]
    problems += found
    if len(unknown) < len(found):
        return None
    # Without its unknown keys, it goes on to the checks that they held back.
    for *parents, key in unknown:
        del reduce(getitem, parents, table)[key]
    return validated(kind, table, path, question, problems)


def labelled_entries(
    table: dict[str, Any], key: str, path: Path, problems: list[Problem]
) -> list[tuple[str, dict[str, Any]]]:
    """Takes the `[[key]]` entries out of `table`, each with its id or else its place."""
    entries = table.pop(key, [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        problems.append(Problem(path, None, f"{key}: start each one with [[{key}]]"))
        return []
    return [(_label(entry.get("id"), place), entry) for place, entry in enumerate(entries, 1)]


def _label(given_id: object, place: int) -> str:
    return given_id[:60] if isinstance(given_id, str) else f"#{place}"
