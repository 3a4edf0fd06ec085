"""Rewriting the many notations of a list, and of its settings, into one."""

import re

from quizzes.faq.settings_in_question import without_settings
from quizzes.faq.spelling import CHARACTERS_READ

HIDDEN_T = "t_"

_COUNTS = {
    "deux": 2,
    "trois": 3,
    "quatre": 4,
    "cinq": 5,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
}
_KEEPS_THE_BEST = re.compile(
    rf"\b(?:les|the) (\d|{'|'.join(_COUNTS)}) (?:meilleurs|premiers|plus probables|best)\b"
    r"|\b(?:top[ -]?|the best )(\d)\b(?![.,]\d)",
    re.IGNORECASE,
)
_EQUAL_SHARES = re.compile(
    rf"\b(\d\d?|{'|'.join(_COUNTS)}) (?:tokens|mots|words) (?:à|a|at|de) "
    r"(\d[\d.,]*(?: ?%)?) (?:chacun|each)\b",
    re.IGNORECASE,
)
# In « T = 0,5 ou 2 ? », the second number is a temperature too.
_SECOND_VALUE = (
    r"(?i)\b(t|temp\w*|(?:top|min).?[kp])(\W{1,3}(?:de |à )?\d[\d.,]*) "
    r"(?:et|ou|puis|vs|and|or|then) (?:à )?(\d+(?:[.,]\d+)?)(?= ?[?!]|\.?$|, \D| sur | on )"
)
_REWRITES = {
    r"(?i)\b(?:glouton|greedy|argmax)\b": "T=0",
    r"τ": "T",
    r"(?<![\w-])p ?= ?(?=\[)": "probabilities ",
    r"(?i)\b(?:noyau|nucleus(?: sampling)?)(?: p)?\b": "top_p",
    r"(?<=\.\d)(\d*)f\b": r"\1",  # a float in Java, Kotlin or C
    _SECOND_VALUE: r"\1\2 \1=\3",
    r"−|(?<![\d%])–(?=\.?\d)|(?<=[,\[]) ?[-–] (?=\d)": "-",
    r"(?<=\d)\.(?=[^\[\d][^\[]*\]|\])": "",  # numpy prints 2.0 as [2.]
    r"\b[Pp]\(([\w’'-]+)\)": r"\1",
    r"(?i)\b(token|mot|word) (\d\d?)(?= ?[:=])": r"\1\2",
}
_ITEM_NUMBER = re.compile(r"(?<!\S)(\d\d?)[.)](?= )")
_FRACTION = re.compile(r"(?<![\w.,/])(\d{1,4})/([1-9]\d{0,3})(?![\w/]|[.,]\d)")
# Numbers with only commas between them: "2,1,0", "0.5,0.3", or two in brackets.
_COMMA_CHAIN = re.compile(
    r"(?<![\w.])(?:-?[\d.]+(?:,-?[\d.]+){2,}|\d*\.\d+,-?[\d.]+)|(?<=\[)-?[1-9]\d*,-?\d+(?=\])"
)
_DECIMAL_PAIRS = re.compile(r"0,\d+(?:,0,\d+)+")


def in_plain_notation(question: str) -> str:
    """Numbers become spaced decimals, « en glouton » T = 0, and « les deux meilleurs » top-k 2."""
    text = _KEEPS_THE_BEST.sub(_as_top_k, question[:CHARACTERS_READ])
    text = _EQUAL_SHARES.sub(_as_list, text, count=1)
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    if _is_numbered(text):
        text = _ITEM_NUMBER.sub(";", text)
    if len(_FRACTION.findall(text)) > 1:  # one alone may be a list of two, as in 70/30
        text = _FRACTION.sub(lambda it: str(int(it[1]) / int(it[2])), text)
    return _COMMA_CHAIN.sub(_spaced, text)


def with_t_hidden(text: str) -> str:
    """The first lone t before a number becomes a name that no setting has."""
    return re.sub(r"(?<!\w)t(?=\W{1,4}\d)", HIDDEN_T, text, count=1)


def _is_numbered(text: str) -> bool:
    """Whether it has items 1), 2)… The value that ends « top-k 2. » is not an item's number."""
    items = list(map(int, _ITEM_NUMBER.findall(text)))
    if len(items) < 2 or items != list(range(1, len(items) + 1)):
        return False
    # `without_settings` drops brackets, so « 1) » is first written « 1. ».
    return len(_ITEM_NUMBER.findall(without_settings(text.replace(")", ".")))) == len(items)


def _as_top_k(found: re.Match[str]) -> str:
    return f"top_k={found[2] or _COUNTS.get(found[1].lower(), found[1])}"


def _as_list(found: re.Match[str]) -> str:
    """« Trois tokens à 10 % chacun » as 10 % ; 10 % ; 10 %."""
    return " ; ".join([found[2]] * int(_COUNTS.get(found[1].lower(), found[1])))


def _spaced(chain: re.Match[str]) -> str:
    if _DECIMAL_PAIRS.fullmatch(chain[0]):
        return " ".join(re.findall(r"0,\d+", chain[0]))
    return chain[0].replace(",", ", ")
