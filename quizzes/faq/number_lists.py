"""A list of probabilities or logits in a question, however it is typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from string import ascii_uppercase
from typing import Literal, NamedTuple

from quizzes.faq.settings_in_question import (
    SETTING_MARK,
    every_setting_in,
    settings_in,
    without_settings,
)
from quizzes.faq.spelling import folded, words_of
from quizzes.faq.typed_lists import HIDDEN_T, in_plain_notation, with_t_hidden

MOST_NUMBERS = 20
LARGEST_NUMBER = 10_000
_LONGEST_NAME = 20
_MOST_COMPARED = 2
_RUNS_TRIED = 10
_NEAR = 2  # a number within this many words of a list may belong to it
_ROUNDING = 0.015  # tolerance on the total, so that 33 % three times is a whole distribution

# "rescaled" and "completed" are two ways of making probabilities add up to 100 %.
Reading = Literal["logits", "probabilities", "rescaled", "completed"]

_NUMBER = re.compile(
    r"(?<![\w.])(?<!\de[-+])(?!0\d|[1-9]\d{0,2},000\b)"  # not a date's 03, nor a thousand's zeros
    r"(?P<digits>(?:(?<![\d%])[-+])?(?:\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20})(?:e[-+]?\d\d?)?)"
    r"(?!\w|\.\d| (?:tokens|tirages|draws|fois|times)\b)"
    r"(?P<percent> ?(?:%|p(?:our ?|er ?)cents?))?"
)
# What may change a result, and so cannot be passed over in silence.
_VALUE = re.compile(r"(?<![\w.])(?:\d+(?:[.,/]\d+)*|-?(?:inf|nan)\b|∞)")
_UNREAD_SETTING = re.compile(r"\b([Tkp]|top[ -][kp]|[a-z]+(?:_[a-z]+)+) ?= ?[^\s,;]+")
_TEMPERATURE = re.compile(r"(?<!sans )(?<!without )\btemp[ée]rature\b", re.IGNORECASE)
_PARAMETER = re.compile(r"\b(?:temp[ée]ratures?|top[ -][kp]|[a-z]+(?:_[a-z]+)+)\b", re.IGNORECASE)
# Words that make the numbers after them something else: a range, a shape, ids or references.
_OTHER_LABEL = re.compile(
    r"\b(?:shape|size|dans|entre|in|between|stop|ids?|seeds?|frequency|presence|quiz|questions?"
    r"|sections?|le[cç]ons?|lessons?|erreurs?|errors?|versions?)[\s:=\[]*$",
    re.IGNORECASE,
)
_SEPARATORS = r"[\s,;/|·•–-]*"
_LINK = r"\s*(?:[:=→|]|->|\b(?:à|a|at|pour|for)\b)?\s*"
_NAME = rf"(?:tokens? )?(?P<name>[^\W\d][\w'’-]{{0,{_LONGEST_NAME - 1}}}|␣)"
_AND = rf"{_SEPARATORS}(?:(?:et|and|puis)\b{_SEPARATORS})?"
_BARE_GAP = re.compile(_AND, re.IGNORECASE)
_NAME_BEFORE = rf"(?<!\w){_NAME}{_LINK}"
_NAME_ALONE = rf"(?<!\w){_NAME}[\s:=→|]*"
_NAME_AFTER = rf"{_LINK}{_NAME}(?!\w)"
_NAMED_GAP = re.compile(f"{_AND}{_NAME_BEFORE}|{_LINK}[^\\W\\d][\\w'’-]*{_AND}", re.IGNORECASE)
_SAYS_LOGITS = re.compile(r"\b(?:logits?|scores?|notes?)\b")
_SAYS_PROBABILITIES = re.compile(r"\b(?:prob\w*|distribution|chances?)\b")
_SAYS_PLAINLY = re.compile(r"\b(?:logits?|prob\w*|distribution|soft ?max)\b")
_CLAUSE_END = rf"{SETTING_MARK}|[.?!] |: |\b(?:je|on|I)\b"
_SAYS_SOFTMAX = re.compile(r"\bsoft ?max\b")


class NumberList(NamedTuple):
    names: Sequence[str]  # the learner's names for the tokens, or else letters
    values: Sequence[float]  # as typed, without any per cent sign
    in_percent: bool
    said: Literal["logits", "probabilities"] | None  # what the question calls them
    unread: Sequence[str] = ()  # what the question holds besides, which could change the result
    compared: Sequence[Mapping[str, float]] = ()  # further values, as in « T = 0,5 puis T = 2 »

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

    def is_clear(self, top_k: float = 0) -> bool:
        """Whether it can be worked through without asking the learner first."""
        is_negative = self.said == "probabilities" and min(self.values) < 0
        return len(self.readings(top_k)) == 1 and not self.unread and not is_negative

    def readings(self, top_k: float = 0) -> list[Reading]:
        """What the numbers can stand for. If there are several, the learner has to say which."""
        if self.said == "logits" or min(self.values) < 0 or not any(self.values):
            return ["logits"]
        if self.is_distribution:
            return ["probabilities"]
        if self.said and sum(self.shares) < 1 and 0 < top_k <= len(self.values):
            return ["rescaled"]  # top-k cuts the tokens that are not listed, whatever their share
        if self.said is None and max(self.values) > 1:
            could_be_counts = all(value % 1 == 0 for value in self.values)
            return ["logits", "rescaled"] if could_be_counts else ["logits"]
        mended: list[Reading] = ["rescaled", "completed"] if sum(self.shares) < 1 else ["rescaled"]
        return mended if self.in_percent and len(mended) > 1 else [*mended, "logits"]


def list_in(question: str) -> tuple[NumberList, dict[str, float]] | None:
    """The list that a question is about, and its settings. A sum or a range gives None."""
    if len(re.findall(r"\d+", question)) < 2:
        return None
    text = in_plain_notation(question)
    # In « e 40 %, t 30 %, a 30 % », t is one of the tokens and not the temperature.
    hidden = with_t_hidden(text)
    if hidden != text and (found := _list_in(hidden)) and HIDDEN_T in found.names:
        is_inside = HIDDEN_T in found.names[1:-1]
        if found.is_distribution or is_inside or "temperature" in settings_in(hidden):
            names = ["t" if it == HIDDEN_T else it for it in found.names]
            return _with_settings(found._replace(names=names), hidden)
    found = _list_in(text)
    return _with_settings(found, text) if found else None


def _with_settings(found: NumberList, text: str) -> tuple[NumberList, dict[str, float]]:
    settings, rest = settings_in(text), without_settings(text)
    further: dict[str, list[float]] = {}
    for name, value in dict.fromkeys(every_setting_in(text)):
        if value != settings[name]:
            further.setdefault(name, []).append(value)
    compared = [
        {name: values[place] for name, values in further.items() if place < len(values)}
        for place in range(_MOST_COMPARED)
    ]
    unread = [
        *([] if "temperature" in settings else _TEMPERATURE.findall(rest)),
        *(it[0] for it in _UNREAD_SETTING.finditer(rest) if it[1] not in found.names),
        *(f"{it:g}" for values in further.values() for it in values[_MOST_COMPARED:]),
    ]
    unread = list(dict.fromkeys(unread or found.unread))
    return found._replace(unread=unread, compared=list(filter(None, compared))), settings


def _list_in(question: str) -> NumberList | None:
    """The list to work on, when the message may also hold the learner's own result.

    Logits come before probabilities, and a longer list before a shorter one. Any other list that
    cannot be the result is marked as unread, so that the card asks first.
    """

    def precedence(numbers: NumberList) -> tuple[bool, bool, int]:
        are_logits = numbers.said == "logits" and not numbers.is_distribution
        return are_logits, numbers.is_distribution, len(numbers.values)

    lists = list(_lists_in(question))
    if not lists:
        return None
    data = max(lists, key=precedence)
    for other in lists:
        is_a_result = other.is_distribution and precedence(other) < precedence(data)
        if other is not data and not is_a_result and not data.unread:
            return data._replace(unread=[" ".join(f"{it:g}" for it in other.values)])
    return data


def _lists_in(question: str) -> Iterator[NumberList]:
    text = without_settings(question)
    has_a_use = bool(SETTING_MARK in text or _SAYS_SOFTMAX.search(folded(text)))
    for run in islice(_runs(text), _RUNS_TRIED):
        before, after = text[: run[0].start()], text[run[-1].end() :]
        values = [float(it["digits"].replace(",", ".")) for it in run]
        names = _names(text, run)
        in_percent = any(it["percent"] for it in run)
        in_brackets = before.rstrip().endswith("[")
        said = "probabilities" if in_percent else _said(before)
        # « Score » and « note » are also what a quiz gives.
        is_plainly_said = bool(said and (in_percent or _SAYS_PLAINLY.search(folded(before))))
        letters = [ascii_uppercase[place % 26] for place in range(len(run))]
        found = NumberList(names or letters, values, in_percent, said)
        if in_brackets and not said and max(values) > 1 and not found.is_distribution:
            found = found._replace(said="logits")
        is_long, is_alone = len(run) > 2, not words_of(before + after)
        is_labelled = _OTHER_LABEL.search(before) and not (is_long and found.is_distribution)
        if is_labelled or (not is_plainly_said and _PARAMETER.search(text)):
            continue
        if said == "logits" and is_plainly_said:
            is_a_list = has_a_use or is_long or (in_brackets and not before.endswith("logits["))
        elif found.is_distribution:
            is_a_list = bool((has_a_use or is_alone) and (said or in_brackets or names or is_long))
        else:
            # Two named numbers can be anything, as in « llama 3 et mistral 7 ».
            named_shares = names and (said or max(values) <= 1)
            long_list = is_long and (names or said or _is_apart(before))
            is_a_list = bool(has_a_use and (named_shares or long_list))
            is_a_list |= in_brackets and (has_a_use or is_alone)
        if is_a_list:
            yield found._replace(unread=_unread(found, before, after, has_a_use))


def _unread(found: NumberList, before: str, after: str, has_a_use: bool) -> list[str]:
    """What may be the rest of the list or, if no setting was read, a setting."""
    count = re.compile(rf"\b{len(found.values)} (?=tokens|logits|prob|mots|words|scores)")
    before, after = count.sub("", before), count.sub("", after)
    if not has_a_use:
        rest = f"{before} {after}"
        return [*_PARAMETER.findall(rest), *_VALUE.findall(rest)]
    if found.is_distribution and found.said != "logits":
        return []
    before = re.split(_CLAUSE_END, before)[-1]
    after = re.split(_CLAUSE_END, after)[0]
    gaps = [(it[0], before[it.end() :]) for it in _VALUE.finditer(before)][-1:]
    gaps += [(it[0], after[: it.start()]) for it in _VALUE.finditer(after)][:1]
    return [value for value, gap in gaps if len(words_of(gap)) <= _NEAR]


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
    # The `a` of « logits a 2, b 1 » is a name, and that of « chat a 2, chien a 1 » is not.
    is_plain = re.fullmatch(_AND + _NAME_ALONE, gaps[0])
    first = _NAME_ALONE if is_plain else _NAME_BEFORE
    before = [
        re.search(rf"{first}$", text[max(0, start - 2 * _LONGEST_NAME) : start]),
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


def _said(before: str) -> Literal["logits", "probabilities"] | None:
    """Whether the question calls the list logits or probabilities, by the last word before it."""
    before = folded(before)
    logits, probabilities = (
        max((it.end() for it in pattern.finditer(before)), default=0)
        for pattern in (_SAYS_LOGITS, _SAYS_PROBABILITIES)
    )
    if logits == probabilities:
        return "logits" if _SAYS_SOFTMAX.search(before) else None
    return "logits" if logits > probabilities else "probabilities"


def _is_apart(before: str) -> bool:
    """Whether the list is apart from any setting, unlike the values in « T = 0,2, 0,5 ou 1 »."""
    return not before.rstrip(" ,;/").endswith(SETTING_MARK)
