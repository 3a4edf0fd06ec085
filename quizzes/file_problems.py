"""What is wrong with a lesson file, in words that its author can act on."""

from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from quizzes.lessons import SLOTS, Lesson

ABOVE_HEADINGS = "this key is the lesson's. Move it to the top, above every [heading]"

_LONGEST_LABEL = 60
_Parsed = TypeVar("_Parsed", bound=BaseModel)
_CAUSES = {
    "extra_forbidden": "unknown key",
    "unexpected_keyword_argument": "unknown key",
    "missing": "this key is required",
    "string_pattern_mismatch": "use up to 40 lower-case letters, digits, - and _",
    "string_type": "expected text, in quotes",
    "tuple_type": "expected a list, in [ ]",
    "model_type": "expected a table, in { }",
    "float_type": "expected a number with no quotes, and a dot for decimals, as in 0.5",
    "bool_parsing": "expected true or false, with no quotes",
}
_NO_SLOT = f"this key is required. Give a number up to {SLOTS - 1}, such as the lesson's own"


class Problem(NamedTuple):
    file: Path
    question: str | None
    cause: str

    def __str__(self) -> str:
        return self.described(self.file.name)

    def described(self, file: Path | str) -> str:
        where = f", question {self.question}" if self.question else ""
        return f"{file}{where}: {self.cause}"


def causes_of(invalid: ValidationError) -> list[str]:
    causes = []
    for error in invalid.errors():
        key = " ".join(f"#{p + 1}" if isinstance(p, int) else p for p in error["loc"])
        causes += [f"{key}: {line}" if key else line for line in _cause(error).splitlines()]
    return causes


def _cause(error: ErrorDetails) -> str:
    match error["loc"], error["type"]:
        case ("slot",), "missing":
            return _NO_SLOT
        # In TOML a key belongs to the heading above it, so a lesson's key is easily misplaced.
        case ((key,), "extra_forbidden") | (("sections", key, "[key]"), _) if _is_lessons(key):
            return ABOVE_HEADINGS
        case ("skills", key), _ if _is_lessons(key) and not isinstance(error["input"], str | dict):
            return ABOVE_HEADINGS
    return _CAUSES.get(error["type"], error["msg"].removeprefix("Value error, "))


def _is_lessons(key: object) -> bool:
    # In a question, `answers` and `title` are more likely meant for `choices` and `text`.
    return key in Lesson.model_fields.keys() - {"answers", "title"}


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
    # Unknown keys keep pydantic from running its later checks, so remove them and validate again.
    for *parents, key in unknown:
        del reduce(getitem, parents, table)[key]
    return validated(kind, table, path, question, problems)


def labelled_entries(
    table: dict[str, Any], key: str, path: Path, problems: list[Problem]
) -> list[tuple[str, dict[str, Any]]]:
    """Remove the `[[key]]` entries from `table`, and return each with its id or its number."""
    entries = table.pop(key, [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        problems.append(Problem(path, None, f"{key}: start each one with [[{key}]]"))
        return []
    return [(_label(entry.get("id"), place), entry) for place, entry in enumerate(entries, 1)]


def _label(given_id: object, place: int) -> str:
    return (
        given_id if isinstance(given_id, str) and len(given_id) <= _LONGEST_LABEL else f"#{place}"
    )
