"""Is an answer right?"""

import math
import re
from decimal import Decimal
from typing import NamedTuple

from quizzes.questions import Choice, Question
from quizzes.typed import bare as bare
from quizzes.typed import differences, names_in, read_quantity, without_thousands_commas
from quizzes.wording import Language

OMITTED = " omits"
_KEY_LENGTH = 60


class UnreadableAnswer(ValueError):
    """Not an answer to this question at all, so it is not counted."""


class Verdict(NamedTuple):
    correct: bool
    matched: tuple[Choice, ...]  # the choices picked, or the one that a typed answer matches

    @property
    def mistake(self) -> str | None:
        return next((choice.mistake for choice in self.matched if choice.mistake), None)


def picks(indexes: list[str]) -> str:
    """Picked choices in the form that `grade` takes and the store keeps."""
    return ",".join(sorted(set(indexes)))


def grade(question: Question, given: str, language: Language = "fr") -> Verdict:
    """`given` is what was typed, in `language`, or `picks(...)`."""
    if not question.typed:
        return _grade_picks(question, given)
    meant = _as_meant(given, language)
    if question.kind == "number":
        closest = _closest_number(question, meant)
    else:
        closest = _closest_text(question, given) or _closest_text(question, meant)
    return Verdict(closest.right, (closest,)) if closest else Verdict(False, ())


def slip_to_report(
    question: Question, given: str, verdict: Verdict, language: Language = "fr"
) -> str | None:
    """What went wrong, one mistake on each line. `quizzes.labels` puts it in words.

    A line is a named mistake, `question id: wrong answer` or `question id omits: right choice`.
    """
    if verdict.correct or (verdict.mistake and question.kind != "multiple"):
        return verdict.mistake
    if question.typed:
        return f"{question.id}: {typed_key(question, _as_meant(given, language))}"
    slips = {
        choice.mistake or f"{question.id}: {answer_key(choice.text.fr)}"
        for choice in verdict.matched
        if choice.text and not choice.right
    }
    if question.kind == "multiple":
        slips |= {
            f"{question.id}{OMITTED}: {answer_key(choice.text.fr)}"
            for choice in question.choices
            if choice.text and choice.right and choice not in verdict.matched
        }
    return "\n".join(sorted(slips))


def answer_key(answer: str) -> str:
    """An answer as reports store it."""
    return " ".join(answer.split())[:_KEY_LENGTH]


def typed_key(question: Question, given: str) -> str:
    """As `answer_key`, and the same for every way of writing one number."""
    readings = _readings(question, given) if question.kind == "number" else []
    if not readings:
        return answer_key(given.casefold())
    value = next((it for it in readings if _closest_range(question, it)), readings[0])
    figure = f"{float(value) + 0:.15g}"
    return f"{figure} %" if question.percent else figure


def _as_meant(given: str, language: Language) -> str:
    return without_thousands_commas(given) if language == "en" else given


def _grade_picks(question: Question, given: str) -> Verdict:
    by_index = {str(index): choice for index, choice in enumerate(question.choices)}
    indexes = given.split(",")
    if not set(indexes) <= set(by_index) or (len(indexes) > 1 and question.kind != "multiple"):
        raise UnreadableAnswer
    right = {index for index, choice in by_index.items() if choice.right}
    return Verdict(set(indexes) == right, tuple(by_index[index] for index in indexes))


def _closest_number(question: Question, given: str) -> Choice | None:
    readings = _readings(question, given)
    if not readings:
        raise UnreadableAnswer
    return next(filter(None, (_closest_range(question, it) for it in readings)), None)


def _readings(question: Question, given: str) -> list[Decimal]:
    """The values that a typed number may stand for, the likeliest first."""
    quantity = read_quantity(given)
    if quantity is None:
        return []
    value, percent = quantity.number
    if not question.percent:
        return [value / 100 if percent else value]
    if percent or value > 1:
        return [value]
    return [value, value * 100] if value == 1 else [value * 100, value]


def _closest_range(question: Question, value: Decimal) -> Choice | None:
    # In decimal, so that 0.4 is within 0.1 of 0.5.
    ranges = [(Decimal(repr(it.value)), Decimal(repr(it.tolerance)), it) for it in question.choices]
    around = [(middle, reach, it) for middle, reach, it in ranges if abs(value - middle) <= reach]
    # A range inside another is an exception to it.
    innermost = [
        (abs(value - middle), choice)
        for middle, reach, choice in around
        if not any(r < reach and abs(m - middle) + r <= reach for m, r, _ in around)
    ]
    return min(innermost, key=lambda it: (it[0], not it[1].right))[1] if innermost else None


def _closest_text(question: Question, given: str) -> Choice | None:
    if not given.strip():
        raise UnreadableAnswer
    if whole := _closest_spelling(question, given):
        return whole
    # "glouton (greedy)" names one thing twice. With any other name in it, it is a list of guesses.
    named = [_closest_spelling(question, name) for name in names_in(given)]
    return named[0] if named and all(it and it.right for it in named) else None


def _closest_spelling(question: Question, given: str) -> Choice | None:
    alike = [
        (distance, choice)
        for choice in question.choices
        if choice.text
        for listed in {choice.text.fr, choice.text.en}
        if (distance := _distance(question, given, listed)) is not None
    ]
    # Halfway between a right form and a wrong one, it misses the point of the question.
    return min(alike, key=lambda it: (it[0], it[1].right))[1] if alike else None


def _distance(question: Question, given: str, listed: str) -> float | None:
    """None for another answer. A unit sets two answers further apart than any spelling."""
    if (found := differences(given, listed)) is not None:
        return found
    typed, wanted = read_quantity(given), read_quantity(listed)
    if not typed or not wanted or not (typed.unit or wanted.unit) or typed.number != wanted.number:
        return None
    # A unit may be added, or left out if the question gives it: "14" is not "14 juillet".
    asked = f"{question.text.fr} {question.text.en}"
    implied = re.search(rf"(?i)\b{re.escape(wanted.unit)}s?\b", asked)
    return math.inf if not wanted.unit or (implied and not typed.unit) else None
