"""The file of an answer that a teacher saves from Discord: one `[[answers]]` entry, under a mark.

The mark holds a digest of the entry, which tells whether someone has edited the file since.
"""

import hashlib
import re
import secrets
import tomllib
from typing import NamedTuple

import tomli_w

from quizzes.escaping import INVISIBLE, escaped, unescaped

ID = "[0-9a-f]{12}"

_MARK = (
    "# Saved from Discord, digest {digest}. If you edit this file, the bot no longer changes it."
)
_NAME = re.compile(rf"answer-{ID}\.toml")
# Control characters, which lesson files refuse, and halves of characters, which UTF-8 cannot hold.
_UNWRITABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")


class TypedAnswer(NamedTuple):
    """An answer as its form shows it."""

    title: str = ""  # plain text, since it often holds a learner's words
    text: str = ""  # Markdown
    phrasings: str = ""  # one a line

    def tidied(self) -> "TypedAnswer":
        title, text, phrasings = (_UNWRITABLE.sub(" ", "\n".join(it.splitlines())) for it in self)
        title = title.replace(INVISIBLE, "")  # `unescaped` would drop it when the file is read back
        lines = dict.fromkeys(filter(None, map(str.strip, phrasings.split("\n"))))
        return TypedAnswer(" ".join(title.split()), text.strip(), "\n".join(lines))


def new_id() -> str:
    return secrets.token_hex(6)


def file_name(answer_id: str) -> str:
    return f"answer-{answer_id}.toml"


def is_saved_answer(name: str) -> bool:
    """Whether a lesson file has the kind of name that the bot gives."""
    return _NAME.fullmatch(name) is not None


def file_text(answer_id: str, typed: TypedAnswer) -> str:
    entry = {"id": answer_id, "title": escaped(typed.title), "text": typed.text}
    keys = tomli_w.dumps(
        entry | {"phrasings": typed.phrasings.splitlines()}, multiline_strings=True
    )
    body = f"[[answers]]\n{keys}"
    return f"{_MARK.format(digest=_digest(body))}\n{body}"


def version_of(text: str) -> str | None:
    """The file's digest, or None if the file has been edited since the bot wrote it."""
    mark, _, body = text.partition("\n")
    digest = _digest(body)
    return digest if mark == _MARK.format(digest=digest) else None


def typed_in(text: str) -> TypedAnswer:
    """The answer in a file that the bot wrote and nobody edited."""
    [entry] = tomllib.loads(text)["answers"]
    return TypedAnswer(unescaped(entry["title"]), entry["text"], "\n".join(entry["phrasings"]))


def _digest(body: str) -> str:
    return hashlib.sha256(body.strip().encode()).hexdigest()[:12]
