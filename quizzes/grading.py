"""Is an answer right?"""

import unicodedata
from decimal import Decimal
from typing import NamedTuple

from engine.parsing import read_number
from quizzes.questions import Choice, Question

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_APOSTROPHES = "'’‘ʼ`´"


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


def grade(question: Question, given: str) -> Verdict:
    """`given` is what was typed, or `picks(...)`."""
    if not question.typed:
        return _grade_picks(question, given)
    matches = _number_matches if question.kind == "number" else _text_matches
    best = sorted(matches(question, given), key=lambda choice: not choice.right)[:1]
    return Verdict(any(choice.right for choice in best), tuple(best))


def slip_to_report(question: Question, given: str, verdict: Verdict) -> str | None:
    """A named mistake or, where the author named none, `question id: the wrong answer`."""
    if verdict.correct or verdict.mistake:
        return verdict.mistake
    wrong = next((it.text.fr for it in verdict.matched if it.text and not it.right), None)
    wrong = given.strip().casefold() if question.typed else wrong
    return wrong and f"{question.id}: {' '.join(wrong.split())[:60]}"


def _grade_picks(question: Question, given: str) -> Verdict:
    by_index = {str(index): choice for index, choice in enumerate(question.choices)}
    indexes = given.split(",")
    if not set(indexes) <= set(by_index) or (len(indexes) > 1 and question.kind != "multiple"):
        raise UnreadableAnswer
    right = {index for index, choice in by_index.items() if choice.right}
    return Verdict(set(indexes) == right, tuple(by_index[index] for index in indexes))


def _number_matches(question: Question, given: str) -> list[Choice]:
    number = read_number(given)
    if number is None:
        raise UnreadableAnswer
    if not question.percent:
        readings = [number.value / 100 if number.percent else number.value]
    elif number.percent or number.value > 1:
        readings = [number.value]
    else:
        readings = [number.value, number.value * 100]
    # In decimal, so that 0.4 is within 0.1 of 0.5.
    return [
        choice
        for choice in question.choices
        if any(
            abs(reading - Decimal(repr(choice.value))) <= Decimal(repr(choice.tolerance))
            for reading in readings
        )
    ]


def _text_matches(question: Question, given: str) -> list[Choice]:
    if not given.strip():
        raise UnreadableAnswer
    return [
        choice
        for choice in question.choices
        if choice.text and bare(given) in (bare(choice.text.fr), bare(choice.text.en))
    ]


def bare(text: str) -> str:
    """Without case, accents, apostrophes, spaces, or the quotes and full stop around it."""
    letters = unicodedata.normalize("NFD", text.casefold().translate(_LIGATURES))
    kept = "".join(
        c for c in letters if not ("\u0300" <= c <= "\u036f" or c.isspace() or c in _APOSTROPHES)
    )
    return kept.rstrip(".").strip('"«»“”') or kept or text.strip()
