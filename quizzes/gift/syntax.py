"""GIFT's grammar: blocks, titles, answers, weights, feedback and escapes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["choice", "true_false", "short", "numeric", "matching", "essay", "description"]

# During parsing, each escaped character is held as a Unicode noncharacter, which no text has.
_ESCAPABLE = "\\:#={}~n"
_HELD = "".join(chr(0xFDD0 + place) for place in range(len(_ESCAPABLE)))
_RELEASE = str.maketrans(_HELD, _ESCAPABLE.replace("n", "\n"))
_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)\s?%")
_ID_NUMBER = re.compile(r"\[id:([^\]]{1,100})\]")
_NUMERIC_ENTITY = re.compile(r"(?<=&)#(?=\d+;|x[0-9a-fA-F]+;)")
# GIFT would read the start of LaTeX's \neq as a line break. This placeholder leaves the decision to
# markup.py, which knows where formulas are.
BREAK_OR_COMMAND = "\r"
_MAYBE_COMMAND = re.compile(rf"{_HELD[_ESCAPABLE.index('n')]}(?=(?:eq?|u|abla|otin)\b)")
_TRUTHS = {
    "T": True,
    "TRUE": True,
    "V": True,
    "VRAI": True,
    "F": False,
    "FALSE": False,
    "FAUX": False,
}


class GiftError(ValueError):
    """A question that cannot be imported. The message says why."""


class Rich(NamedTuple):
    text: str
    format: str = "moodle"


class Answer(NamedTuple):
    text: Rich
    weight: float  # in per cent
    feedback: Rich


@dataclass
class Entry:
    kind: Kind
    stem: Rich
    feedback: Rich
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # guesses that the author should check


class Block(NamedTuple):
    line: int
    title: str
    body: str  # with its escaped characters still held as `_HELD`
    id_number: str = ""  # from a comment such as `// [id:123]`
    comment_in_text: bool = False  # a // line was dropped from the text, and may have been code

    @property
    def label(self) -> str:
        return self.title or " ".join(self.body.translate(_RELEASE).split())[:40]


def blocks(source: str) -> Iterator[Block]:
    """Split a file into questions at its blank lines, leaving out comments and categories."""
    start, lines, inside = 0, list[str](), False
    id_number = next_id_number = ""
    comment_in_text = False
    # Concatenated files can hold several byte-order marks.
    for number, line in enumerate([*source.replace("\ufeff", "").split("\n"), "", "::"], 1):
        held = re.sub(r"\\([\\:#={}~n])", lambda it: _HELD[_ESCAPABLE.index(it[1])], line)
        held = _NUMERIC_ENTITY.sub(_HELD[_ESCAPABLE.index("#")], held)
        bare = held.strip()
        if bare.startswith(("//", "$CATEGORY:")):
            if stated := _ID_NUMBER.search(bare):
                next_id_number = stated[1].translate(_RELEASE).strip()
            elif lines and lines[-1].strip() and not any("{" in it for it in lines):
                comment_in_text = True
            continue
        # Among the answers, a blank line does not end the question if another answer follows.
        spaced_answer = inside and bare[:1] in ("", "=", "~", "#", "}")
        if lines and not lines[-1].strip() and not spaced_answer:
            titled = re.match(r"\s*::(.*?)::(.*)", whole := "\n".join(lines), re.DOTALL)
            title, body = titled.groups() if titled else ("", whole)
            title = " ".join(title.translate(_RELEASE).split())
            yield Block(start, title, body.strip(), id_number, comment_in_text)
            lines, inside, id_number, comment_in_text = [], False, "", False
        if bare or (lines and lines[-1].strip()):
            id_number, next_id_number = next_id_number or id_number, ""
        if lines or bare:
            start = start if lines else number
            lines.append(held)
            inside = held.rfind("{") > held.rfind("}") or (inside and "}" not in held)


def parse(block: Block) -> Entry:
    if not re.search("[{}]", block.body):
        return Entry("description", _rich(block.body), Rich(""))
    parts = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block.body)
    if parts is None:
        raise GiftError(
            "it needs exactly one pair of { }. Put a blank line between questions, "
            "and write a brace in the text as \\{ or \\}"
        )
    before, inner, after = parts.groups()
    after = "" if after.strip().startswith("//") else after
    stem = _rich(f"{before}_____{after}" if after.strip() else before)
    inner, _, general = (
        it.strip() for it in (inner.rpartition("####") if "####" in inner else (inner, "", ""))
    )
    entry = Entry("essay", stem, feedback=_rich(general, stem.format))
    if block.comment_in_text:
        entry.notes.append("a line that starts with // was read as a comment, and left out")
    word, *feedback = (part.strip() for part in inner.split("#", 2))
    if inner.startswith("#"):
        entry.kind, entry.answers = "numeric", _answers(inner[1:], entry)
    elif (truth := word.upper().rstrip(".")) in _TRUTHS:
        if len(word) == 1 and word.islower():
            entry.notes.append(
                f"{word} was read as true/false; for a letter to type, write ={word}"
            )
        entry.kind, entry.answers = (
            "true_false",
            _truths(_TRUTHS[truth], feedback, stem.format),
        )
    elif "~" in inner:
        entry.kind = "choice"
        entry.answers = _answers(inner, entry)
    elif inner.startswith("=") and re.search(r"(^|\s)=[^#=]*->", inner):
        entry.kind = "matching"
    elif inner:
        entry.kind, entry.answers = "short", _answers(inner, entry)
    return entry


def _truths(truth: bool, feedback: list[str], format: str) -> list[Answer]:
    """In Moodle, the first feedback is for the wrong answer and the second for the right one."""
    if_wrong, if_right = (_rich(text, format) for text in [*feedback, "", ""][:2])
    return [
        Answer(Rich(str(value)), 100 * (value == truth), if_right if value == truth else if_wrong)
        for value in (True, False)
    ]


def _answers(inner: str, entry: Entry) -> list[Answer]:
    inner = inner.strip()
    inner = inner if inner[:1] in ("=", "~") else f"={inner}"
    marks = [found.start() for found in re.finditer("[=~]", inner)]
    plain = {it.end() - 1 for it in re.finditer(r"(?m)^\s*[=~]|(?<=\s)[=~](?=\S)", inner)}
    doubtful = [at for at in marks if inner[at] == "=" and at not in plain]
    at_line_start = {it.end() - 1 for it in re.finditer(r"(?m)^\s*[=~]", inner)}
    if len(at_line_start) > 1 and plain - at_line_start:
        entry.notes.append(
            "a ~ or = in mid-line was read as the start of an answer; if it is text, "
            "write \\~ or \\="
        )
    if entry.kind == "choice" and re.search(r"(?<![^\s=~][^\s=~])(?<=[A-Z])#(\s|$)", inner):
        entry.notes.append("a # was read as the start of feedback; if it is text, write \\#")
    if doubtful and len(plain) > 1:
        marks = [at for at in marks if at not in doubtful]
        entry.notes.append("an = inside an answer was read as text; write it \\= to be sure")
    elif doubtful and (doubtful[1:] or inner[0] == "="):
        entry.notes.append(
            "each = was read as the start of an answer; write \\= for an equals sign"
        )
    answers = []
    for start, end in zip(marks, [*marks[1:], len(inner)], strict=True):
        text, _, feedback = inner[start + 1 : end].partition("#")
        weight = 100.0 * (inner[start] == "=")
        if stated := _WEIGHT.match(text):
            text, weight = text[stated.end() :], float(stated[1].replace(",", "."))
        answers.append(
            Answer(_rich(text, entry.stem.format), weight, _rich(feedback, entry.stem.format))
        )
    return answers


def _rich(held: str, format: str = "moodle") -> Rich:
    if stated := _FORMAT.match(held):
        held, format = held[stated.end() :], stated[1]
    return Rich(_MAYBE_COMMAND.sub(BREAK_OR_COMMAND, held).translate(_RELEASE).strip(), format)
