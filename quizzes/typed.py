"""What a typed answer says, whichever way it is written."""

import re
import unicodedata
from typing import NamedTuple

from engine.parsing import Number, read_number

_LIGATURES = str.maketrans({"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE"})
_APOSTROPHES = "'’‘ʼ`´"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("‐‑–—−", "-")
    | {"…": "...", "\u00ad": "", "\u200b": ""}
)

# A sign that leads into the answer belongs to it, as in -5, .py or !x.
_OUTER_PUNCTUATION = re.compile(r"""^(?:[ "'¿¡]|\.{3}|[,;:] )+|[ "'.,;:!?]+$""")
_FACTORIAL = re.compile(r"(?:\d+|[a-z]|\(.+\))\s?!")
# In a word, unlike the minus of n-1.
_HYPHEN = re.compile(r"(?<=[^\W\d]{2}) ?- ?(?=\w)|(?<=\w) ?- ?(?=[^\W\d]{2})")
_QUOTED_WORD = re.compile(r'(?<= )["(] ?([^\W\d]+) ?(?:[")]|$)')
_ARTICLE = "(?:les?|la|une?|des|the)"
# Two in a row are guesses at an article. Past the start, "a" is more likely to be French.
_ARTICLES = re.compile(
    rf"(?:(?:^du |^de la |^de l'|(?<![\w-])(?:{_ARTICLE} |l' ?|l ))(?!{_ARTICLE}\b)"
    r"|^an? (?=\W*\w\w)(?!(?:an|the)\b))(?=[ \"'<]*\w)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"^(?:c' ?est|it's|it is) ", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[()\[\];]|(?<!\d)[,/]|[,/](?!\d)|(?<=\S) o[ur] (?=\S)", re.IGNORECASE)

_QUANTITY = re.compile(
    r"(?:(?:environ|about|[^\W\d][\w-]* ?=) ?|[~≈=$€£] ?)?"
    r"(?P<number>[-+]?[\d.,][\d., ]*(?:[eE][-+]?\d+)?(?: ?%)?) ?"
    r"(?P<unit>(?:[^\W\d]|[°$€£])(?:[^\W\d]|[ '/°-])*)?",
    re.IGNORECASE,
)
_PER_CENT = re.compile(r"(?:pour|per)[ -]?cents?\b", re.IGNORECASE)
# After a number, these deny it, hedge it or make it another number.
_NO_UNIT = re.compile(
    r"\b(?:non?|not|never|jamais|ne|n(?=')|pas(?= \w)|faux|false|wrong|sauf|ou|or|et|and|ni|voire"
    r"|(?:a|to)(?= \w)|onze|douze|treize|quatorze|quinze|seize|vingt|eleven|twelve|twenty"
    r"|plus|moins|more|less|least|most|max\w*|minimum|virgule|sur|over|carre|squared|cubed?"
    r"|pi|k|demis?|half|tiers|quarts?|\w+iemes|(?:dou|di|cen)[zt]aines?|dozens?|cents?|hundreds?"
    r"|mill(?:e|iers?|ions?|iards?)|thousands?|[bt]r?illions?"
    r"|zero|une?|deux|trois|quatre|cinq|six|sept|huit|neuf|dix"
    r"|one|two|three|four|five|seven|eight|nine|ten)\b"
)
# As in 7B. Case tells them from metres and grams.
_MULTIPLIER = re.compile(r"(?:[MGB]|[Mm]ds?|Mrd|Mio|bn)\b")


class Quantity(NamedTuple):
    number: Number
    unit: str = ""


class _Heeded(NamedTuple):
    """The details of spelling that a comparison takes into account."""

    case: bool = False
    accents: bool = False
    articles: bool = False
    punctuation: bool = False


def differences(given: str, listed: str) -> int | None:
    """How many details of spelling set two answers apart, or None if they are other words."""
    if not _alike(given, listed, _Heeded()) or (_FACTORIAL.fullmatch(listed) and "!" not in given):
        return None
    return sum(not _alike(given, listed, _Heeded(**{it: True})) for it in _Heeded._fields)


def names_in(given: str) -> list[str]:
    """`a`, `b` and `c`, from `a (b)` or `a, b or c`."""
    return [name for name in _BETWEEN_NAMES.split(given) if name.strip(' .!?…"«»')]


def read_quantity(given: str) -> Quantity | None:
    """One number, as in `5`, `k = 5`, `5 tokens.` or `75 pour cent`."""
    if number := read_number(given):
        return Quantity(number)
    text = _OUTER_PUNCTUATION.sub("", _LEAD_IN.sub("", _plain(given)).strip("() "))
    found = _QUANTITY.fullmatch(_PER_CENT.sub("%", _ARTICLES.sub("", text)))
    number = read_number(found["number"]) if found else None
    if not found or not number:
        return None
    unit = found["unit"] or ""
    if (
        unit[:1].isnumeric()
        or _MULTIPLIER.match(unit)
        or _NO_UNIT.search(_unaccented(unit).casefold())
    ):
        return None
    return Quantity(number, unit)


def without_thousands_commas(given: str) -> str:
    """`1,000` as `1000`, for English. `0,5` and `1,25` stay decimals."""

    def ungrouped(found: re.Match[str]) -> str:
        grouped = read_number(found[0], decimal_comma=False) != read_number(found[0])
        return found[0].replace(",", "") if grouped else found[0]

    return re.sub(r"[\d.,]*\d", ungrouped, given)


def bare(text: str) -> str:
    """Without case, accents, apostrophes, spaces, or the quotes and full stop around it."""
    kept = "".join(
        c for c in _unaccented(text.casefold()) if not (c.isspace() or c in _APOSTROPHES)
    )
    return kept.rstrip(".").strip('"«»“”') or kept or text.strip()


def _alike(given: str, listed: str, heeded: _Heeded) -> bool:
    return not _spellings(given, heeded).isdisjoint(_spellings(listed, heeded))


def _spellings(text: str, heeded: _Heeded) -> set[str]:
    """With its articles too, since `a Paris` may stand for `à Paris`."""
    text = _plain(text)
    forms = {text}
    if not heeded.articles:
        trimmed = text if heeded.punctuation else _trimmed(text)
        forms.add(_ARTICLES.sub("", _LEAD_IN.sub("", trimmed)))
    if not heeded.punctuation:
        forms |= {_QUOTED_WORD.sub(r"\1", it) for it in forms}
        forms = {re.sub("[ ']", "", _HYPHEN.sub("", _trimmed(it))) or it for it in forms}
    if not heeded.accents:
        forms = set(map(_unaccented, forms))
    return forms if heeded.case else set(map(str.casefold, forms))


def _trimmed(text: str) -> str:
    """Without the punctuation around it, unless that is what it says."""
    return _OUTER_PUNCTUATION.sub("", text) or text.strip("\"' ") or text


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES).split())


def _unaccented(text: str) -> str:
    # The stroke of ≠ is a combining mark too, but no accent.
    return re.sub(
        "[\u0300-\u0337\u0339-\u036f]", "", unicodedata.normalize("NFD", text.translate(_LIGATURES))
    )
