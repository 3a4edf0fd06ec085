"""An imported lesson's file. A new import replaces its questions, and keeps the other lines."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w

from quizzes.gift.statements import statements

_MARK = """\
# Imported questions, digest {digest}.
# The next import replaces the questions below, unless they were edited, and keeps all the rest.
"""
_FOUND_MARK = re.compile(r"^# Imported questions, digest (\w+)\.\s*\n(?:# The next .*\n)?", re.M)


class Parts(NamedTuple):
    """The text before and after a file's imported questions, which a new import keeps."""

    before: str
    after: str
    edited: bool  # whether the questions were edited since the import

    def around(self, questions: Sequence[Mapping[str, Any]]) -> str:
        body = tomli_w.dumps({"questions": questions})
        mark = _MARK.format(digest=_digest(body))
        return f"{self.before.rstrip()}\n\n{mark}\n{body}{self.after}"


def parts_of(text: str) -> Parts:
    """Split a file around its questions: those below `_MARK`, or all if it has no mark."""
    found = list(statements(text))
    replacing, digest = not any(_FOUND_MARK.search(it.above) for it in found), None
    before, questions, after = list[str](), list[str](), list[str]()
    for statement in found:
        written = str(statement)
        if mark := _FOUND_MARK.search(statement.above):
            before.append(written[: mark.start()])
            written, replacing, digest = written[mark.end() :], True, mark[1]
        if replacing and statement.key == "questions":
            questions.append(written)
        else:
            (after if questions and not statement.at_top else before).append(written)
    return Parts("".join(before), "".join(after), digest != _digest("".join(questions)))


def down_to_mark(text: str) -> str:
    mark = _FOUND_MARK.search(text)
    return text[: mark.end()] if mark else ""


def _digest(body: str) -> str:
    """A hash that ignores line ends and blank lines, which an editor may change on saving."""
    lines = filter(None, map(str.rstrip, body.splitlines()))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
