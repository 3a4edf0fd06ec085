"""Splitting valid TOML into statements, to change some and keep the rest exactly as typed."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import tomli_w

_COMMENT_LINES = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")
# Strings are matched so that the brackets, # and line breaks inside them are skipped.
_TOKEN = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'
    r"|'''[\s\S]*?'{3,5}|'[^']*'"
    r"|(?P<opening>[\[{])|(?P<closing>[\]}])|(?P<line_end> ?#.*\n|\n)"
)


class Statement(NamedTuple):
    """A heading or a `key = value`, with its comments."""

    above: str  # the comments and blank lines above it
    code: str
    line_end: str  # with its comment, if it has one
    key: str | None  # the top-level key that it belongs to
    at_top: bool  # whether it comes before every heading

    def __str__(self) -> str:
        return self.above + self.code + self.line_end


def statements(text: str) -> Iterator[Statement]:
    """The file's statements. The last has no code, and holds the comments that end the file."""
    text = text if text.endswith("\n") else f"{text}\n"
    position, key, at_top = 0, None, True
    while (above := _COMMENT_LINES.match(text, position)) and above.end() < len(text):
        line_end = _end_of_statement(text, above.end())
        code = text[above.end() : line_end.start()]
        is_heading = code.lstrip().startswith("[")
        at_top = at_top and not is_heading
        if at_top or is_heading:
            [key] = tomllib.loads(code)
        yield Statement(above[0], code, line_end[0], key, at_top)
        position = line_end.end()
    yield Statement(text[position:], "", "", None, at_top)


def with_keys(text: str, values: Mapping[str, str | int]) -> str:
    """Set top-level keys. An existing key is changed in place, and a new one goes at the start."""
    unwritten, kept = dict(values), []
    for statement in statements(text):
        if statement.at_top and statement.key in unwritten:
            line = tomli_w.dumps({statement.key: unwritten.pop(statement.key)})
            kept.append(statement._replace(code=line.rstrip()))
        elif statement.key not in values:
            kept.append(statement)
    return tomli_w.dumps(unwritten) + "".join(map(str, kept))


def _end_of_statement(text: str, start: int) -> re.Match[str]:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += bool(token["opening"]) - bool(token["closing"])
        if token["line_end"] and not depth:
            return token
    raise ValueError("the text is not valid TOML")
