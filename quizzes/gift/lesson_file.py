"""An imported lesson's file: the author's own lines, then questions that an import may replace."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import tomli_w

_MARK = """\
# Imported questions, digest {digest}.
# The next import keeps what is above these lines, and replaces what is below unless it was edited.
"""
_FOUND_MARK = re.compile(r"^# Imported questions, digest (\w+)\.\s*\n(?:# The next .*\n)?", re.M)


def with_questions(head: str, questions: Sequence[Mapping[str, Any]]) -> str:
    body = tomli_w.dumps({"questions": questions})
    return f"{head.rstrip()}\n\n{_MARK.format(digest=_digest(body))}\n{body}"


class Parts(NamedTuple):
    head: str  # what comes before the questions
    edited: bool  # whether they have changed since the import wrote them


def parts_of(text: str) -> Parts | None:
    """None for a file that no import wrote."""
    text = "\n".join(text.splitlines())
    mark = _FOUND_MARK.search(text)
    return Parts(text[: mark.start()], mark[1] != _digest(text[mark.end() :])) if mark else None


def _digest(body: str) -> str:
    """Saving from another editor may change line ends and blank lines, which is no edit."""
    lines = filter(None, map(str.rstrip, body.splitlines()))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
