"""The shipped model: chapters I to XV of Project Gutenberg's eBook 800."""

import hashlib
import re

from corpus.counts import Counts, count_text
from corpus.text import TextError, clean_gutenberg, decode

NAME = "verne"
MAX_CONTEXT = 5
EXCERPT_SHA256 = "7b57c4885719dc9fff59cec93583ef09653e534a80ce4d8b7cf6b8dc6b68dced"

# In the table of contents a numeral shares its line with the title, so these match headings only.
_CHAPTERS = re.compile(r"^I$.*?(?=^XVI$)", re.MULTILINE | re.DOTALL)


def excerpt(ebook: bytes) -> str:
    found = _CHAPTERS.search(decode(ebook))
    text = clean_gutenberg(found.group()) if found else ""
    if hashlib.sha256(text.encode()).hexdigest() != EXCERPT_SHA256:
        raise TextError(
            "this is not the edition that reproduces the lesson. "
            "Use 800-8.txt, from Project Gutenberg's eBook 800."
        )
    return text


def count_excerpt(ebook: bytes) -> Counts:
    return count_text(excerpt(ebook), MAX_CONTEXT)
