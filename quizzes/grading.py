"""Whether an answer is right, wrong or not understood.

An answer that is not understood is not counted, so it must never be a free guess. Its form is
therefore checked first, without a look at what is right: an answer in the wrong form is never
right, and one in the right form that resembles no listed answer is always wrong.
"""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from engine.parsing import read_number
from quizzes import typed_answers
from quizzes.questions import Choice, Question
from quizzes.wording import Language

# Even a one-word answer may be typed as two, as in "auto régressif".
_WORDS_ALWAYS_ALLOWED = 2
_MAYBE_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,]*[\deE])")


class UnreadableAnswer(ValueError):
    """The grader cannot be sure what this answer says, so it is not counted."""


class Verdict(NamedTuple):
    correct: bool
    matched: tuple[Choice, ...]  # the choices picked, or the one that a typed answer matches

    @property
    def mistake(self) -> str | None:
        return next((choice.mistake for choice in self.matched if choice.mistake), None)


class _Listed(NamedTuple):
    """One way in which the author wrote a choice of a text question."""

    text: str
    choice: Choice


def picks(indexes: list[str]) -> str:
    """Picked choices in the form that `grade` takes and the store keeps."""
    return ",".join(sorted(set(indexes)))


def grade(question: Question, given: str, language: Language = "fr") -> Verdict:
    """`given` is what was typed, in `language`, or `picks(...)`."""
    if not question.typed:
        return _grade_picks(question, given)
    if question.kind == "number":
        closest = _closest_range(question, number_meant(question, given, language))
    else:
        closest = _closest_text(question, given, language)
    return Verdict(closest.right, (closest,)) if closest else Verdict(False, ())


def in_percent(question: Question) -> bool:
    """Whether a number question's values are percentages, from its `percent` flag or its text."""
    return question.percent or typed_answers.asks_for("%", _both_texts(question))


def words_wanted(question: Question) -> tuple[int, int]:
    """The fewest and the most words that an answer to a text question may have."""
    texts = [it.text for it in _listed(question, "fr")]
    # Signs and numbers may be typed with no spaces, so only words of letters are required.
    fewest = min(
        sum(
            len(word) > 1 and word.isalpha()
            for word in typed_answers.words_in(name.replace("-", ""))
        )
        for text in texts
        for name in typed_answers.names_in(text)
    )
    return max(1, fewest), max(_WORDS_ALWAYS_ALLOWED, *map(typed_answers.word_count, texts))


def number_meant(question: Question, given: str, language: Language = "fr") -> Decimal:
    """The value of a typed number, on the scale of the question's choices."""
    number = typed_answers.read_quantity(_ungrouped(given, language), _both_texts(question))
    if number is None:
        raise UnreadableAnswer
    value, percent = number
    in_thousands = {abs(choice.value or 0) >= 1000 for choice in question.choices}
    if _MAYBE_THOUSANDS.search(given) and (abs(value) >= 1000) not in in_thousands:
        raise UnreadableAnswer  # 50,257 was probably meant the other language's way
    if in_percent(question):
        if percent or value > 1:
            return value
        # 0,25 most likely means 25 %, and 1 most likely means 1 %.
        readings = [value, value * 100] if value == 1 else [value * 100, value]
        return next((it for it in readings if _closest_range(question, it)), readings[0])
    if percent and all(abs(choice.value or 0) > 1 for choice in question.choices):
        raise UnreadableAnswer  # no choice is a fraction of 1, so % makes no sense
    return value / 100 if percent else value


def _both_texts(question: Question) -> str:
    return " ".join(map(typed_answers.asking_part, (question.text.fr, question.text.en)))


def _ungrouped(given: str, language: Language) -> str:
    return typed_answers.without_thousands_commas(given) if language == "en" else given


def _grade_picks(question: Question, given: str) -> Verdict:
    by_index = {str(index): choice for index, choice in enumerate(question.choices)}
    indexes = given.split(",")
    if not set(indexes) <= set(by_index) or (len(indexes) > 1 and question.kind != "multiple"):
        raise UnreadableAnswer
    right = {index for index, choice in by_index.items() if choice.right}
    return Verdict(set(indexes) == right, tuple(by_index[index] for index in indexes))


def _closest_range(question: Question, value: Decimal) -> Choice | None:
    # In floats, 0.4 is not always within 0.1 of 0.5, so the ranges use decimals.
    ranges = [(Decimal(repr(it.value)), Decimal(repr(it.tolerance)), it) for it in question.choices]
    around = [(middle, reach, it) for middle, reach, it in ranges if abs(value - middle) <= reach]
    # A range that lies inside another is an exception to it, and so takes priority.
    innermost = [
        (abs(value - middle), choice)
        for middle, reach, choice in around
        if not any(r < reach and abs(m - middle) + r <= reach for m, r, _ in around)
    ]
    return min(innermost, key=lambda it: (it[0], not it[1].right))[1] if innermost else None


def _closest_text(question: Question, given: str, language: Language) -> Choice | None:
    given, listed = _comparable(question, given, language), _listed(question, language)
    fewest, most = words_wanted(question)
    if (
        len(given.replace("-", " ").split() or given.split()) < fewest
        or typed_answers.word_count(given) > most
        or typed_answers.alternative_count(given)
        > max(typed_answers.alternative_count(it.text) for it in listed)
    ):
        raise UnreadableAnswer
    if _changes_a_gender(given, [it.text for it in listed if it.choice.right]):
        return _closest_spelling(given, [it for it in listed if not it.choice.right])
    if choice := _closest_spelling(given, listed):
        return choice
    # Otherwise `non supervisé` would be a free try at `supervisé`.
    listed = [
        it
        for it in listed
        if typed_answers.negations_in(it.text) == typed_answers.negations_in(given)
    ]
    named = [
        _closest_spelling(name, listed) or _right_words_combined(name, listed)
        for name in typed_answers.names_in(given)
    ]
    if all(choice and choice.right for choice in named):
        return named[0]
    if any(_resembles(given, it.text) for it in listed):
        raise UnreadableAnswer
    return None


def _comparable(question: Question, text: str, language: Language) -> str:
    return typed_answers.without_unit(_ungrouped(text, language), _both_texts(question))


def _listed(question: Question, language: Language) -> list[_Listed]:
    return [
        _Listed(_comparable(question, text, language), choice)
        for choice in question.choices
        if choice.text
        for text in (choice.text.fr, choice.text.en)
    ]


def _changes_a_gender(given: str, right: Sequence[str]) -> bool:
    """Whether `given` has a right answer's noun with the wrong article, such as `le` for `la`."""
    listed = {gender for text in right for gender in typed_answers.genders_in(text)}
    opening = {gender for text in right for gender in typed_answers.genders_in(text, opening=True)}
    unlisted = typed_answers.genders_in(given) - listed
    return any((noun, not masculine) in opening for noun, masculine in unlisted)


def _closest_spelling(given: str, listed: Iterable[_Listed]) -> Choice | None:
    alike = [
        (distance, choice)
        for text, choice in listed
        if (distance := typed_answers.differences(given, text)) is not None
    ]
    # A tie between a right spelling and a wrong one goes to the wrong one.
    return min(alike, key=lambda it: (it[0], it[1].right))[1] if alike else None


def _right_words_combined(given: str, listed: Sequence[_Listed]) -> Choice | None:
    """Accept a mix of the words of several right answers.

    `décodage greedy` is right if `greedy`, `glouton` and `décodage glouton` are. Only words that
    the author added to a right answer can be borrowed, as they do not change its meaning.
    """
    right = [it.text for it in listed if it.choice.right]
    held = [it for it in listed if _resembles(given, it.text)]
    if not held or not all(it.choice.right for it in held):
        return None
    lenders = [text for text in right if any(_resembles(text, other) for other in right)]
    known = {
        word for it in [*lenders, *(it.text for it in held)] for word in typed_answers.words_in(it)
    }
    words = typed_answers.words_in(given)
    return held[0].choice if 1 < len(words) == len(known.intersection(words)) else None


def _resembles(given: str, listed: str) -> bool:
    """Whether `given` is the listed answer with other words around it, or with typing slips."""
    if number := read_number(listed):
        typed = [given, *re.findall(r"[-\d.,]*\d", given)]
        numbers = (read_number(it, comma) for it in typed for comma in (True, False))
        return any(it and it.value == number.value for it in numbers)
    words, wanted = typed_answers.words_in(given), typed_answers.words_in(listed)
    if words == wanted:
        return False
    # Punctuation matters in `C` or `-x`, but not in `seed`.
    if re.fullmatch(r"[^\W\d_]{3,}", "".join(wanted)):
        words = re.findall(r"[^\W_]+", " ".join(words))
    if len(wanted) == 1:
        words.append("".join(words))  # as in `auto régresif`
    return any(
        all(typed_answers.may_be_mistyped(a, b) for a, b in zip(words[at:], wanted, strict=False))
        for at in range(len(words) - len(wanted) + 1)
    )
