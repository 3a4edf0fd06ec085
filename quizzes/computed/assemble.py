"""From a drawn case to a question that no blind strategy can answer."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import Any, Literal, NamedTuple

from quizzes.questions import Choice, LabCase, Question
from quizzes.wording import Text

_WRONG_CHOICES = 3
# After this many cases, settle for one whose right answer sits anywhere among the choices.
_PATIENCE = 400


class Answer(NamedTuple):
    """`size` is what a guesser would sort the choices by: their value, or else their length."""

    shown: Any
    size: float
    mistake: str | None = None


class Case(NamedTuple):
    right: Answer
    wrong: Sequence[Answer]  # where two coincide, the first names the slip
    write: Callable[[Any], Text]  # an answer's `shown`, as a choice
    # The question, the working and the lab case: put off until the case is known to be fair.
    wording: Callable[[], tuple[Text, Text, LabCase]]
    gap: float = 0  # how far apart in size the choices must be
    unit: Literal["percent", "number"] | None = None  # if the answer can be typed
    essential: str | None = None  # a slip that must be among the choices


# It returns None for a case that sits on a boundary, or that rounding would change.
Family = Callable[[Random], Case | None]


def ask(family: Family, rng: Random, *, typed: bool = False, **labels: Any) -> Question:
    """`labels` are the question's id, skill and section."""
    place = rng.randrange(_WRONG_CHOICES + 1)
    for tries in count():
        case = family(rng)
        wrong = case and _wrong_choices(case, rng, place if tries < _PATIENCE else None)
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
                tolerance=1 if percent else 0.01,
                right=not it.mistake,
                mistake=it.mistake,
            )
            for it in (case.right, *_apart(case, case.wrong))
        ]
        return Question(kind="number", percent=percent, choices=tuple(known), **fields)
    choices = [
        Choice(text=case.write(it.shown), right=not it.mistake, mistake=it.mistake)
        for it in (case.right, *wrong)
    ]
    return Question(choices=tuple(choices), **fields).shuffled(rng)


def valued(value: float, mistake: str | None = None) -> Answer:
    value = round(value, 6) + 0
    return Answer(value, value, mistake)


def _wrong_choices(case: Case, rng: Random, place: int | None) -> list[Answer] | None:
    """Three slips, of which exactly `place` are smaller than the right answer."""
    pool = _apart(case, case.wrong)
    if case.essential and case.essential not in [it.mistake for it in pool]:
        return None
    rng.shuffle(pool)
    pool.sort(key=lambda it: it.mistake != case.essential)
    if place is None:
        picked = pool[:_WRONG_CHOICES]
    else:
        # A coin settles on which side a choice of the same size falls.
        below = [it for it in pool if it.size + rng.uniform(-1e-9, 1e-9) < case.right.size]
        above = [it for it in pool if it not in below]
        picked = below[:place] + above[: _WRONG_CHOICES - place]
    has_essential = not case.essential or case.essential in [it.mistake for it in picked]
    return picked if len(picked) == _WRONG_CHOICES and has_essential else None


def _apart(case: Case, answers: Sequence[Answer]) -> list[Answer]:
    kept = [case.right]
    for answer in answers:
        if all(answer.shown != it.shown and abs(answer.size - it.size) >= case.gap for it in kept):
            kept.append(answer)
    return kept[1:]
