"""Ids for imported questions and lessons.

Results are stored by id, so a question's id never depends on the questions around it.
"""

import hashlib
import re
import unicodedata

from quizzes.gift.syntax import Block, Entry
from quizzes.questions import NAME_PATTERN


def question_id(block: Block, entry: Entry) -> str:
    """Moodle's id number or else, since titles repeat, the title and a hash of the question."""
    if re.fullmatch(NAME_PATTERN, block.id_number):
        return block.id_number
    if block.id_number:
        return _with_digest(block.id_number, [block.id_number])
    asked = [entry.stem.text, *sorted(f"{it.weight:g}% {it.text.text}" for it in entry.answers)]
    if block.title:
        return _with_digest(block.title, [block.title, *asked])
    # With no title, feedback may be all that tells two questions apart.
    feedback = [entry.feedback.text, *sorted(it.feedback.text for it in entry.answers)]
    return _with_digest(entry.stem.text, [*asked, *feedback])


def default_lesson_id(file_name: str) -> str:
    """An id from a file's name. A long name is cut, and ends with a hash of the whole."""
    slug = _slug(file_name) or "imported"
    return slug if re.fullmatch(NAME_PATTERN, slug) else _with_digest(file_name, [file_name])


def _slug(text: str) -> str:
    """Stored ids depend on this exact rule, so it drops the œ that `without_accents` spells out."""
    plain = (
        unicodedata.normalize("NFKD", re.sub("<[^<>]*>", " ", text))
        .encode("ascii", "ignore")
        .decode()
    )
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))


def _with_digest(name: str, identity: list[str]) -> str:
    folded = "\n".join(" ".join(part.split()) for part in identity)
    digest = hashlib.sha256(unicodedata.normalize("NFC", folded).encode()).hexdigest()
    return f"{_slug(name)[:31].rstrip('-') or 'question'}-{digest[:8]}"
