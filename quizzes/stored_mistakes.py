"""How a wrong answer is stored for the teachers' reports, and how it is read back.

The stored value has one slip on each line: a named mistake, `question id: wrong answer`, or
`question id omits: right choice`. The wrong answer is empty if the learner gave up.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from quizzes.grading import UnreadableAnswer, Verdict, in_percent, number_meant
from quizzes.lessons import Lesson
from quizzes.questions import Question
from quizzes.wording import Language, Text

DONT_KNOW = Text("Je ne sais pas", "I don’t know")

_OMITS = " omits"
_LINE = re.compile(rf"(\S+?)({_OMITS})?: (.*)")
_LINE_BREAK = "\u2028"  # stands for the line breaks of a choice, since "\n" separates slips
# Up to 0.2.0, an answer was stored with single spaces, and cut to this length.
_OLD_LENGTH = 60


class Slip(NamedTuple):
    """A wrong answer that has no named mistake. Reports count equal slips together."""

    question_id: str
    answer: Text  # a choice's Markdown, or what was typed
    omitted: bool = False
    uncertain: bool = False  # whether `answer` may have been cut short when stored


def slip_to_report(
    question: Question, given: str, verdict: Verdict, language: Language = "fr"
) -> str | None:
    if verdict.correct or (verdict.mistake and question.kind != "multiple"):
        return verdict.mistake
    if question.typed:
        return f"{question.id}: {_typed_key(question, given, language)}"
    slips = {
        choice.mistake or f"{question.id}: {_choice_key(choice.text)}"
        for choice in verdict.matched
        if choice.text and not choice.right
    }
    if question.kind == "multiple":
        slips |= {
            f"{question.id}{_OMITS}: {_choice_key(choice.text)}"
            for choice in question.choices
            if choice.text and choice.right and choice not in verdict.matched
        }
    return "\n".join(sorted(slips))


def slips_in(lesson: Lesson, stored: str) -> list[Slip | str]:
    """Parse a stored value, from any release, into slips and names of mistakes."""
    return [_read(lesson, line) for line in stored.split("\n") if line]


def _choice_key(text: Text) -> str:
    return text.fr.replace("\n", _LINE_BREAK)


def _typed_key(question: Question, given: str, language: Language = "fr") -> str:
    """Normalise a typed answer, so that the same number or the same words give the same key."""
    if question.kind == "number":
        with suppress(UnreadableAnswer):  # an earlier release may have accepted it
            figure = f"{float(number_meant(question, given, language)) + 0:.15g}"
            return f"{figure} %" if in_percent(question) else figure
    return " ".join(given.casefold().split())


def _read(lesson: Lesson, line: str) -> Slip | str:
    found = _LINE.fullmatch(line)
    if not found:
        return line
    question_id, omitted, key = found[1], bool(found[2]), found[3]
    question, maybe_cut = lesson.question(question_id), len(key) == _OLD_LENGTH
    if not key:
        return Slip(question_id, DONT_KNOW)
    if question and question.typed:
        return Slip(question_id, Text.same(_typed_key(question, key)), uncertain=maybe_cut)
    # A choice that was picked is a wrong one, and a choice that was omitted is a right one.
    choices = question.choices if question else ()
    texts = [it.text for it in choices if it.text and it.right == omitted]
    fitting = [
        it for it in texts if key in (_choice_key(it), " ".join(it.fr.split())[:_OLD_LENGTH])
    ]
    if not maybe_cut:
        fitting = [it for it in fitting if key == _choice_key(it)] or fitting
    if len(fitting) == 1:
        return Slip(question_id, fitting[0], omitted)
    answer = Text.same(key.replace(_LINE_BREAK, "\n"))
    return Slip(question_id, answer, omitted, uncertain=maybe_cut or bool(fitting))
