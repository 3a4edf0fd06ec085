"""Turning a drawn case into a question that cannot be guessed from its choices alone."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import Any, Literal, NamedTuple

from quizzes.questions import Choice, LabCase, Question
from quizzes.wording import Text

_WRONG_CHOICES = 3
# After this many cases, stop requiring a given place for the right answer among the sorted choices.
_PATIENCE = 400


class Answer(NamedTuple):
    """A possible answer, which is right unless it names a mistake.

    `size` is what a guesser would sort the choices by: their value, or else their length.
    """

    shown: Any
    size: float
    mistake: str | None = None


class Case(NamedTuple):
    """One draw of a family: its answers, and how to word them."""

    right: Answer
    wrong: Sequence[Answer]  # if two are equal, only the first is kept
    write: Callable[[Any], Text]  # turns an answer's `shown` into a choice's text
    # Gives the question, its explanation and its lab case. It is called only for an accepted case.
    wording: Callable[[], tuple[Text, Text, LabCase]]
    gap: float = 0  # how far apart in size the choices must be
    unit: Literal["percent", "number"] | None = None  # None if the answer cannot be typed
    essential: str | None = None  # a mistake that must be among the choices


# A family draws a case, or returns None if the answer is borderline or depends on rounding.
Family = Callable[[Random], Case | None]


def ask(family: Family, rng: Random, *, typed: bool = False, **labels: Any) -> Question:
    """A question drawn from `family`. `labels` are fields such as its id and skill."""
    rank = rng.randrange(_WRONG_CHOICES + 1)
    for tries in count():
        case = family(rng)
        wrong = case and _wrong_choices(case, rng, rank if tries < _PATIENCE else None)
        if case and wrong:
            break
    assert case and wrong
    text, working, lab = case.wording()
    fields: dict[str, Any] = labels | {"text": text, "explanation": working, "lab": lab}
    if typed and case.unit:
        percent = case.unit == "percent"
        known = [
            Choice(
                value=it.size,
                # A right answer is exact, but a mistake may have been rounded.
                tolerance=1 if percent and it.mistake else 0,
                right=not it.mistake,
                mistake=it.mistake,
            )
            for it in (case.right, *_distinct_wrong(case))
        ]
        return Question(kind="number", percent=percent, choices=tuple(known), **fields)
    choices = [
        Choice(text=case.write(it.shown), right=not it.mistake, mistake=it.mistake)
        for it in (case.right, *wrong)
    ]
    return Question(choices=tuple(choices), **fields).shuffled(rng)


def valued(value: float, mistake: str | None = None) -> Answer:
    """An answer that is a number."""
    value = round(value, 6) + 0  # adding 0 turns -0.0 into 0.0
    return Answer(value, value, mistake)


def _wrong_choices(case: Case, rng: Random, rank: int | None) -> list[Answer] | None:
    """Three wrong answers, or None. Exactly `rank` of them are smaller than the right answer."""
    pool = _distinct_wrong(case)
    if case.essential and case.essential not in [it.mistake for it in pool]:
        return None
    rng.shuffle(pool)
    pool.sort(key=lambda it: it.mistake != case.essential)
    if rank is None:
        picked = pool[:_WRONG_CHOICES]
    else:
        # A choice of the same size as the right answer falls on a random side of it.
        below = [it for it in pool if it.size + rng.uniform(-1e-9, 1e-9) < case.right.size]
        above = [it for it in pool if it not in below]
        picked = below[:rank] + above[: _WRONG_CHOICES - rank]
    has_essential = not case.essential or case.essential in [it.mistake for it in picked]
    return picked if len(picked) == _WRONG_CHOICES and has_essential else None


def _distinct_wrong(case: Case) -> list[Answer]:
    """The wrong answers that are at least `gap` from the right one and from each other."""
    kept = [case.right]
    for answer in case.wrong:
        if all(answer.shown != it.shown and abs(answer.size - it.size) >= case.gap for it in kept):
            kept.append(answer)
    return kept[1:]
