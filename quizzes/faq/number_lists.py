"""A list of probabilities or logits in a question, however it is typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Literal, NamedTuple

from quizzes.faq.settings_in_question import SETTING_MARK, without_settings
from quizzes.faq.spelling import folded

MOST_NUMBERS = 20
LARGEST_NUMBER = 10_000
_LONGEST_NAME = 20
_ROUNDING = 0.015  # tolerance on the total, so that 33 % three times is a whole distribution

# "rescaled" and "completed" are two ways of making probabilities add up to 100 %.
Reading = Literal["logits", "probabilities", "rescaled", "completed"]

_NUMBER = re.compile(
    r"(?<![\w.])(?P<digits>(?:(?<![\d%])[-−])?(?:\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20}))"
    r"(?!\w|\.\d)(?P<percent> ?(?:%|p(?:our ?|er ?)cents?))?"
)
# Numbers with only commas between them: "2,1,0", "0.5,0.3", or two in brackets.
_COMMA_CHAIN = re.compile(
    r"(?<![\w.])-?[\d.]+(?:,-?[\d.]+){2,}|\d*\.\d+,-?[\d.]+|(?<=\[)-?[1-9]\d*,-?\d+(?=\])"
)
_DECIMAL_PAIRS = re.compile(r"0,\d+(?:,0,\d+)+")
_SEPARATORS = r"[\s,;/|·•–-]*"
_LINK = r"\s*(?:[:=→]|->|\b(?:à|a|at|pour|for)\b)?\s*"
_NAME = rf"(?:tokens? )?(?P<name>[^\W\d][\w'’-]{{0,{_LONGEST_NAME - 1}}}|␣)"
_AND = rf"{_SEPARATORS}(?:(?:et|and|puis)\b{_SEPARATORS})?"
_BARE_GAP = re.compile(_AND, re.IGNORECASE)
_NAME_BEFORE = rf"(?<!\w){_NAME}{_LINK}"
_NAME_AFTER = rf"{_LINK}{_NAME}(?!\w)"
_NAMED_GAP = re.compile(f"{_AND}{_NAME_BEFORE}|{_LINK}[^\\W\\d][\\w'’-]*{_AND}", re.IGNORECASE)
_COUNTS = {"deux": 2, "two": 2, "trois": 3, "three": 3}
_GREEDY = re.compile(r"\b(?:glouton|greedy|argmax)\b", re.IGNORECASE)
_KEEPS_THE_BEST = re.compile(
    rf"\b(?:les|the) (\d|{'|'.join(_COUNTS)}) (?:meilleurs|premiers|plus probables|best)\b"
    r"|\btop[ -]?(\d)\b(?![.,]\d)",
    re.IGNORECASE,
)
_SAYS_LOGITS = re.compile(r"\b(?:logits?|scores?|notes?)\b")
_SAYS_PROBABILITIES = re.compile(r"\b(?:prob\w*|distribution|chances?)\b")
_SAYS_SOFTMAX = re.compile(r"\bsoft ?max\b")


class NumberList(NamedTuple):
    names: Sequence[str]  # the learner's names for the tokens, or else letters
    values: Sequence[float]  # as typed, without any per cent sign
    in_percent: bool
    said: Literal["logits", "probabilities"] | None  # what the question calls them

    @property
    def shares(self) -> list[float]:
        """The values as probabilities. Without a sign, `50 30 20` is still in per cent."""
        whole = 100 if self.in_percent or max(self.values) > 1.5 else 1
        return [value / whole for value in self.values]

    @property
    def is_distribution(self) -> bool:
        return min(self.values) >= 0 and abs(sum(self.shares) - 1) <= _ROUNDING

    @property
    def is_too_large(self) -> bool:
        return len(self.values) > MOST_NUMBERS or max(map(abs, self.values)) > LARGEST_NUMBER

    def readings(self) -> list[Reading]:
        """What the numbers can stand for. If there are several, the learner has to say which."""
        if self.said == "logits" or min(self.values) < 0 or not any(self.values):
            return ["logits"]
        if self.is_distribution:
            return ["probabilities"]
        if self.said is None and max(self.values) > 1:
            could_be_counts = all(value % 1 == 0 for value in self.values)
            return ["logits", "rescaled"] if could_be_counts else ["logits"]
        mended: list[Reading] = ["rescaled", "completed"] if sum(self.shares) < 1 else ["rescaled"]
        return mended if self.in_percent and len(mended) > 1 else [*mended, "logits"]


def with_settings_named(question: str) -> str:
    """Rewrite « en glouton » as T = 0, and « les deux meilleurs » as top-k 2."""

    def top_k(found: re.Match[str]) -> str:
        return f"top_k={found[2] or _COUNTS.get(found[1].lower(), found[1])}"

    return _KEEPS_THE_BEST.sub(top_k, _GREEDY.sub("T=0", question))


def list_in(question: str) -> NumberList | None:
    """The list that a question is about. Other numbers, such as a sum or a range, give None."""
    if len(re.findall(r"\d+", question)) < 2:
        return None
    text = _COMMA_CHAIN.sub(_spaced, without_settings(question))
    for run in _runs(text):
        values = [float(it["digits"].replace(",", ".").replace("−", "-")) for it in run]
        names = _names(text, run)
        in_percent = any(it["percent"] for it in run)
        said = "probabilities" if in_percent else _said(text, run[0].start())
        letters = [ascii_uppercase[place % 26] for place in range(len(run))]
        found = NumberList(names or letters, values, in_percent, said)
        in_brackets = text[: run[0].start()].rstrip().endswith("[")
        if in_brackets and not said and max(values) > 1 and not found.is_distribution:
            found = found._replace(said="logits")
        has_a_use = SETTING_MARK in text or _SAYS_SOFTMAX.search(folded(text))
        if said == "logits" and (has_a_use or in_brackets or len(run) > 2):
            return found
        if has_a_use and found.is_distribution and (said or in_brackets or names or len(run) > 2):
            return found
        # Two named numbers can be anything, as in « llama 3 et mistral 7 ».
        named_shares = names and (said or max(values) <= 1)
        long_list = len(run) > 2 and (names or said or _is_apart(text, run))
        if has_a_use and (in_brackets or named_shares or long_list):
            return found
    return None


def _spaced(chain: re.Match[str]) -> str:
    if _DECIMAL_PAIRS.fullmatch(chain[0]):
        return " ".join(re.findall(r"0,\d+", chain[0]))
    return chain[0].replace(",", ", ")


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Each series of numbers with only separators between them, or else with one name each."""
    numbers = list(_NUMBER.finditer(text))
    for gap in (_BARE_GAP, _NAMED_GAP):
        run: list[re.Match[str]] = []
        for number in numbers:
            if run and not gap.fullmatch(text[run[-1].end() : number.start()]):
                if len(run) > 1 and (gap is _BARE_GAP or _names(text, run)):
                    yield run
                run = []
            run.append(number)
        if len(run) > 1 and (gap is _BARE_GAP or _names(text, run)):
            yield run


def _names(text: str, run: Sequence[re.Match[str]]) -> list[str] | None:
    """The tokens' names, if every number has one before it, or every number one after it."""
    gaps = [text[left.end() : right.start()] for left, right in pairwise(run)]
    if _BARE_GAP.fullmatch(gaps[0]):
        return None
    start, end = run[0].start(), run[-1].end()
    before = [
        re.search(rf"{_NAME_BEFORE}$", text[max(0, start - 2 * _LONGEST_NAME) : start]),
        *(re.fullmatch(_AND + _NAME_BEFORE, gap) for gap in gaps),
    ]
    after = [
        *(re.fullmatch(_NAME_AFTER + _AND, gap) for gap in gaps),
        re.match(_NAME_AFTER, text[end:]),
    ]
    for found in (before, after):
        names = [it["name"] for it in found if it]
        # In « de 24 à 52 », the words are not names.
        if len(set(names)) == len(run) and not {"à", "to", "ou", "or", "vs", "contre"} & {*names}:
            return names
    return None


def _said(text: str, start: int) -> Literal["logits", "probabilities"] | None:
    """Whether the question calls the list logits or probabilities, by the last word before it."""
    before = folded(text[:start])
    logits, probabilities = (
        max((it.end() for it in pattern.finditer(before)), default=0)
        for pattern in (_SAYS_LOGITS, _SAYS_PROBABILITIES)
    )
    if logits == probabilities:
        return "logits" if _SAYS_SOFTMAX.search(before) else None
    return "logits" if logits > probabilities else "probabilities"


def _is_apart(text: str, run: Sequence[re.Match[str]]) -> bool:
    """Whether the list is apart from any setting, unlike the values in « T = 0,2, 0,5 ou 1 »."""
    return not text[: run[0].start()].rstrip(" ,;/").endswith(SETTING_MARK)
