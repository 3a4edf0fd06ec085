"""Reading a text file that the operator wants to count into a model."""

import re
import unicodedata
from pathlib import Path

from corpus.text import TextError, clean, clean_gutenberg, decode

MAX_BYTES = 20_000_000
MIN_CHARACTERS = 100

_BOOK = re.compile(
    r"^\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG.*?\*\*\*"
    r"(?:\s*(?:Produced|E-text prepared) by.*?\n\n)?"
    r"(.*?)"
    r"(?:^End of (?:the |this )?Project Gutenberg"
    r"|^\*\*\* ?END OF (?:THE|THIS) PROJECT GUTENBERG|\Z)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
# Chinese, Japanese and Thai put no space between words, so a wrapped line must not add one.
_UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_WRAP_WITHOUT_SPACE = re.compile(f"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])")


def read_text(path: Path) -> str:
    """The file's running text, without Project Gutenberg's header, footer and conventions."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TextError(f"{path} is over {MAX_BYTES // 10**6} MB. Count a part of it.")
    try:
        whole = decode(data)
    except TextError as error:
        raise TextError(f"{path}: {error}") from None
    if whole.startswith(("{\\rtf", "%PDF")):
        raise TextError(f"{path}: this is not a text file. Save it as plain text, in UTF-8.")
    unwrapped = _WRAP_WITHOUT_SPACE.sub("", whole)
    books = _BOOK.findall(unwrapped)
    text = clean_gutenberg(" ".join(books)) if books else clean(unwrapped)
    if len(text) < MIN_CHARACTERS:
        size = f"has only {len(text)} characters of text" if text else "is empty"
        raise TextError(f"{path} {size}. A model needs {MIN_CHARACTERS} or more.")
    return text


def model_name(typed: str) -> str:
    """A model's name in lower case, so that its file has one name on every file system."""
    return unicodedata.normalize("NFC", typed).strip().lower()
