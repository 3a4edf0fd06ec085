"""Comparing typed answers, whichever way they are written."""

import re
import unicodedata
from typing import NamedTuple

from engine.parsing import Number, read_number
from quizzes.characters import without_accents

_APOSTROPHES = "'’‘ʼ`´"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("‐‑–—−", "-")
    | {"…": "...", "\u00ad": "", "\u200b": ""}
)

# Punctuation to trim. A leading sign that is part of the answer stays, as in -5, .py or !x.
_OUTER_PUNCTUATION = re.compile(r"""^(?:[ "'¿¡]|\.{3}|[,;:] )+|[ "'.,;:!?]+$""")
_FACTORIAL = re.compile(r"(?:\d+|[a-z]|\(.+\))\s?!")
# A hyphen inside a word, as opposed to the minus of n-1.
_HYPHEN = re.compile(r"(?<=[^\W\d]{2}) ?- ?(?=\w)|(?<=\w) ?- ?(?=[^\W\d]{2})")
_QUOTED_WORD = re.compile(r'(?<= )["(] ?([^\W\d]+) ?(?:[")]|$)')
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_EXPONENT = re.compile("[⁻⁰¹²³⁴-⁹]+")
_DATE = re.compile(r"(?<![\d./-])0?(\d\d?)([./-])0?(\d\d?)\2(\d{4})(?!\d)")
_NEGATIONS = {"non", "pas", "not"}
# Each row is a word's length, how many first letters must be right, and the typos then allowed.
# Distinct words tend to be short or to start differently: "bit" and "bot", "encodeur" and
# "décodeur".
_SLIPS_ALLOWED = ((4, 1, 1), (5, 0, 1), (8, 4, 2))

_ARTICLE = "(?:les?|la|une?|des|the)"
# The articles to ignore. Two in a row stay, as the learner is guessing the gender. After the start,
# "a" stays too, as it is probably the French verb.
_ARTICLES = re.compile(
    rf"(?:(?:^du |^de la |^de l'|(?<![\w-])(?:{_ARTICLE} |l' ?|l ))(?!{_ARTICLE}\b)"
    r"|^an? (?=\W*\w\w)(?!(?:an|the)\b))(?=[ \"'<]*\w)",
    re.IGNORECASE,
)
_GENDERED_NOUN = re.compile(r"\b(?:(le|un|du)|la|une) \W*(\w+)")
_BETWEEN_ALTERNATIVES = re.compile(r"(?i)(?<!\d)[,;/]|[,;/](?!\d)|(?<=\S) o[ur] (?=\S)")
_GLOSSED = re.compile(r"([^()]+) \(([^()]+)\)")

_NUMBER_AND_UNIT = re.compile(r"(.*\d) ?(\D+)")
_EQUALS = re.compile(r"^(?:[^\W\d][\w-]* ?=|[~≈=]) ?")
_PER_CENT = re.compile(r"(?i)(?:pour|per)[ -]?cent(?:s|age)?\b")
# The words with which a question names its answer's unit. "_" is the end of a blank to fill.
_BEFORE_UNIT = (
    r"(?:\b(?:combien (?:y )?(?:\S+-\w+ )?d[e']|nombre d[e']|en\b(?! quel)|in\b|how many|number of)"
    r"|\b(?:quel|what) (?:est le |is the )?(?=\W*%)|_|\((?=\S+\)))[ *`]*"
)
_LONGEST_SYMBOL = 3


class _Heeded(NamedTuple):
    """The details of spelling that a comparison takes into account."""

    case: bool = False
    accents: bool = False
    articles: bool = False
    punctuation: bool = False


def differences(given: str, listed: str) -> int | None:
    """How many kinds of spelling detail differ between two answers. None if the words differ."""
    if not _alike(given, listed, _Heeded()) or (_FACTORIAL.fullmatch(listed) and "!" not in given):
        return None
    return sum(not _alike(given, listed, _Heeded(**{it: True})) for it in _Heeded._fields)


def words_in(text: str) -> list[str]:
    """An answer's words, without case, accents or articles. Signs are kept, as in `C++`."""
    text = without_accents(_ARTICLES.sub("", _trimmed(_plain(_with_carets(text))))).casefold()
    return [_trimmed(word.strip("()")) for word in _HYPHEN.sub(" ", text).split()]


def word_count(text: str) -> int:
    """The number of words besides articles, in the longer half of `name (other name)`."""
    return max(len(re.findall(r"\w+", " ".join(words_in(name)))) for name in names_in(text))


def alternative_count(text: str) -> int:
    """How many alternatives an answer lists: 3 for `a, b or c`."""
    return len(_BETWEEN_ALTERNATIVES.split(_trimmed(_plain(text))))


def names_in(text: str) -> list[str]:
    """Both halves of `glouton (greedy)`, or else the whole text."""
    glossed = _GLOSSED.fullmatch(_trimmed(_plain(text)))
    return list(glossed.groups()) if glossed else [text.strip("() ") or text]


def genders_in(text: str, *, opening: bool = False) -> set[tuple[str, bool]]:
    """Each French noun that follows an article, with whether that article is masculine.

    With `opening`, only an article at the start of the text counts.
    """
    found = _GENDERED_NOUN.finditer(without_accents(_plain(text)).casefold())
    return {(it[2], bool(it[1])) for it in found if not (opening and it.start())}


def negations_in(text: str) -> set[str]:
    return _NEGATIONS.intersection(words_in(text)[:-1])


def may_be_mistyped(word: str, other: str) -> bool:
    """Whether the two differ by no more than typing slips would explain."""
    if word == other or {word, other} == {"de", "du"}:
        return True
    return (word + other).isalpha() and any(
        max(len(word), len(other)) >= length
        and word[:start] == other[:start]
        and _within_slips(word, other, slips)
        for length, start, slips in _SLIPS_ALLOWED
    )


def asking_part(question_text: str) -> str:
    """A question without the sentences that set it up, whose units are not the answer's."""
    return re.sub(r"^[^?]*[.!] (?=[A-ZÀ-Ý][^?]*\?)", "", _plain(question_text))


def read_quantity(given: str, question_text: str) -> Number | None:
    """One number, as in `5`, `k = 5` or `75 pour cent`, with no unit but the one asked for."""
    text = _EQUALS.sub("", _trimmed(_plain(given).strip("() ")))
    return read_number(_PER_CENT.sub("%", text)) or read_number(without_unit(text, question_text))


def without_unit(given: str, question_text: str) -> str:
    """`80` for `80 jours`, if the question asks for days. Any other unit stays."""
    found = _NUMBER_AND_UNIT.fullmatch(_trimmed(_plain(given)))
    return found[1] if found and asks_for(found[2], question_text) else given


def without_thousands_commas(given: str) -> str:
    """`1,000` as `1000`, for English. `0,5` and `1,25` stay decimals."""

    def ungrouped(found: re.Match[str]) -> str:
        grouped = read_number(found[0], decimal_comma=False) != read_number(found[0])
        return found[0].replace(",", "") if grouped else found[0]

    return re.sub(r"[\d.,]*\d", ungrouped, given)


def bare(text: str) -> str:
    """A name to search by: no case, accents, apostrophes, spaces, outer quotes or full stop."""
    kept = "".join(
        c for c in without_accents(text.casefold()) if not (c.isspace() or c in _APOSTROPHES)
    )
    return kept.rstrip(".").strip('"«»“”') or kept or text.strip()


def asks_for(unit: str, question_text: str) -> bool:
    """Whether the question asks for `unit`: « Combien de jours font 48 heures ? » asks for days."""
    unit = without_accents(unit)
    if len(unit) > _LONGEST_SYMBOL or unit.islower():
        singular = re.sub(r"(?i)(?<=\w\w)s$", "", unit)
        spelt = f"(?i:{re.escape(singular)}{'s?' if len(singular) > 1 else ''})"
    else:
        spelt = re.escape(unit)  # the unit's case matters: mW is not MW
    wanted = rf"(?i:{_BEFORE_UNIT}){spelt}(?![\w/])"
    return bool(re.search(wanted, without_accents(_PER_CENT.sub("%", _plain(question_text)))))


def _within_slips(word: str, other: str, slips: int) -> bool:
    """A slip is a letter added, left out, changed, or swapped with the next."""
    while word and word[0] == other[:1]:
        word, other = word[1:], other[1:]
    if word == other or not slips:
        return word == other
    swapped = word[:2][::-1] + word[2:]
    mended = [(word[1:], other), (word, other[1:]), (word[1:], other[1:]), (swapped, other)]
    return any(_within_slips(*pair, slips - 1) for pair in mended)


def _alike(given: str, listed: str, heeded: _Heeded) -> bool:
    return not _spellings(given, heeded).isdisjoint(_spellings(listed, heeded))


def _spellings(text: str, heeded: _Heeded) -> set[str]:
    """The forms of `text` once the details that are not `heeded` are removed.

    One form keeps its articles, since `a Paris` may mean `à Paris`.
    """
    text = _plain(_with_carets(text))
    forms = {text}
    if not heeded.articles:
        trimmed = text if heeded.punctuation else _trimmed(text)
        forms.add(_ARTICLES.sub("", trimmed))
    if not heeded.punctuation:
        forms |= {_DATE.sub(r"\1/\3/\4", it) for it in forms}  # 14-07-1789 as 14/7/1789
        forms |= {_QUOTED_WORD.sub(r"\1", _DECIMAL_COMMA.sub(".", it)) for it in forms}
        forms = {re.sub("[ ']", "", _HYPHEN.sub("", _trimmed(it))) or it for it in forms}
    if not heeded.accents:
        forms = set(map(without_accents, forms))
    return forms if heeded.case else set(map(str.casefold, forms))


def _with_carets(text: str) -> str:
    """`n²` as `n^2`, which is how it is typed on a keyboard with no raised digits."""
    return _EXPONENT.sub(lambda it: "^" + unicodedata.normalize("NFKC", it[0]), text)


def _trimmed(text: str) -> str:
    """The text without the punctuation around it, unless it is nothing but punctuation."""
    return _OUTER_PUNCTUATION.sub("", text) or text.strip("\"' ") or text


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES).split())
