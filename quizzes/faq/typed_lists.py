"""Rewriting the many notations of a list, and of its settings, into one."""

import re

from quizzes.faq.settings_in_question import SETTING_MARK, without_settings
from quizzes.faq.spelling import CHARACTERS_READ, words_of
from quizzes.faq.synonyms import meaning_of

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
    r"(?!(?: \w+)? (?:ont|sont|font|valent|are|have)\b)"  # this describes them, and cuts nothing
    r"|\btop[ -]?(\d)\b(?![.,]\d)",
    re.IGNORECASE,
)
_EQUAL_SHARES = re.compile(
    rf"\b(\d\d?|{'|'.join(_COUNTS)}) (?:tokens|mots|words) (?:à|a|at|de) "
    r"(\d+(?:[.,]\d+)?) ?% (?:chacun|each)\b",
    re.IGNORECASE | re.ASCII,
)
# In « T = 0,5 ou 2 ? », the second number is a temperature too.
_SECOND_VALUE = (
    r"(?i)\b(t|temp\w*|(?:top|min).?[kp])(\W{1,3}(?:de |à )?\d[\d.,]*) "
    r"(?:et|ou|puis|vs|and|or|then) (?:à )?(\d+(?:[.,]\d+)?)(?= ?[?!]|\.?$|, \D| sur | on )"
)
_REWRITES = {
    r"(?i)\b(?:glouton|greedy|argmax)\b": "T=0",
    r"τ": "T",
    r"(?<![\w-])(?<!min |top )p ?= ?(?=\[)": "probabilities ",
    r"(?i)\b(?:noyau|nucleus(?: sampling)?)(?: p)?\b": "top_p",
    r"(?<=\.\d)(\d*)f\b": r"\1",  # a float in Java, Kotlin or C
    _SECOND_VALUE: r"\1\2 \1=\3",
    r"−|(?<![\d%])–(?=\.?\d)|(?<=[,\[]) ?[-–] (?=\d)": "-",
    r"(?<=\d)\.(?=[^\[\d][^\[]*\]|\])": "",  # numpy prints 2.0 as [2.]
    r"\b[Pp]\(([\w’'-]+)\)": r"\1",
    r"(?i)\b(token|mot|word) (\d\d?)(?= ?[:=])": r"\1\2",
}
_ITEM_NUMBER = re.compile(r"(?<!\S)(\d\d?)[.)](?= )")
_LOOK_BEHIND = 40  # the characters read before a match, enough for « température réglée à 2 »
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
    text = _without_numbering(text)
    if len(_FRACTION.findall(text)) > 1:  # one alone may be a list of two, as in 70/30
        text = _FRACTION.sub(lambda it: str(int(it[1]) / int(it[2])), text)
    return _COMMA_CHAIN.sub(_spaced, text)


def with_t_hidden(text: str) -> str:
    """The first lone t before a number becomes a name that no setting has."""
    return re.sub(r"(?<!\w)t(?=\W{1,4}\d)", HIDDEN_T, text, count=1)


def _without_numbering(text: str) -> str:
    """The text without its 1), 2)… The value that ends « top-k 2. » is not an item's number."""
    items = [
        it
        for it in _ITEM_NUMBER.finditer(text)
        if not without_settings(text[: it.end(1)][-_LOOK_BEHIND:]).endswith(f"{SETTING_MARK} ")
    ]
    if len(items) > 1 and [int(it[1]) for it in items] == list(range(1, len(items) + 1)):
        for item in reversed(items):
            text = f"{text[: item.start()]};{text[item.end() :]}"
    return text


def _as_top_k(found: re.Match[str]) -> str:
    """« Garde les deux meilleurs » is top-k 2, but « enlève les deux meilleurs » is not."""
    before = words_of(found.string[: found.start()][-_LOOK_BEHIND:])
    if before and meaning_of(before[-1]) in ("remove", "cut"):
        return found[0]
    return f"top_k={found[2] or _COUNTS.get(found[1].lower(), found[1])}"


def _as_list(found: re.Match[str]) -> str:
    """« Deux tokens à 50 % chacun » as 50 % ; 50 %. Any other total is not a whole list."""
    count = int(_COUNTS.get(found[1].lower(), found[1]))
    is_whole = abs(count * float(found[2].replace(",", ".")) - 100) <= 1
    return " ; ".join([f"{found[2]} %"] * count) if is_whole else found[0]


def _spaced(chain: re.Match[str]) -> str:
    if _DECIMAL_PAIRS.fullmatch(chain[0]):
        return " ".join(re.findall(r"0,\d+", chain[0]))
    return chain[0].replace(",", ", ")
