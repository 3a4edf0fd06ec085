"""An imported lesson's file: the author's own lines, then questions that an import may replace."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

_MARK = """\
# Imported questions, digest {digest}.
# The next import keeps what is above these lines, and replaces what is below unless it was edited.
"""
_FOUND_MARK = re.compile(r"^# Imported questions, digest (\w+)\.\s*\n(?:# The next .*\n)?", re.M)


def with_questions(head: str, questions: Sequence[Mapping[str, Any]]) -> str:
    body = tomli_w.dumps({"questions": questions})
    return f"{head.rstrip()}\n\n{_MARK.format(digest=_digest(body))}\n{body}"


def head_if_untouched(text: str) -> str | None:
    """What comes before the questions, or None unless they are just as an import wrote them."""
    text = "\n".join(text.splitlines())
    mark = _FOUND_MARK.search(text)
    return text[: mark.start()] if mark and mark[1] == _digest(text[mark.end() :]) else None


def _digest(body: str) -> str:
    """Saving from another editor may change line ends and blank lines, which is no edit."""
    lines = filter(None, map(str.rstrip, body.splitlines()))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
