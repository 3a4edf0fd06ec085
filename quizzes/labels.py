"""Short labels for questions, answers and mistakes. They are plain text, not yet escaped."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile

from quizzes.computed import TITLES
from quizzes.grading import in_percent
from quizzes.lessons import Lesson
from quizzes.mistakes import MISTAKES
from quizzes.questions import Choice, Question
from quizzes.stored_mistakes import Slip
from quizzes.wording import LANGUAGES, Language, Text, number

LABEL_LENGTH = 80

_UNIT = Text("{value} %", "{value}%")
_RANGE = Text("de {low} à {high}", "{low} to {high}")
_WITH_TOLERANCE = Text.same("{value} ({range})")
_NUMBERED = Text("n° {place} · {words}", "no. {place} · {words}")
_ANSWERED = Text.same("{question} → {answer}")
_LEFT_OUT = Text("{question} → oubli de {answer}", "{question} → left out {answer}")
_QUOTED = Text("« {answer} »", "“{answer}”")
_UNCERTAIN = Text(
    "« {answer}… » (réponse incertaine : seul son début a été enregistré)",
    "“{answer}…” (uncertain answer: only its start was recorded)",
)

_MARKDOWN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|```(?:\w+\n)?(?P<block>.*?)(?:```|\Z)"
    r"|(?P<ticks>``?)(?P<code>.*?)(?:(?P=ticks)|\Z)"
    r"|\[(?P<link>[^\[\]]*)\]\(<?https?:[^)]*\)"
    r"|(?<!\w)(?P<lines>__?)(?P<underlined>\S.*?)(?P=lines)(?!\w)"
    r"|\*(?P<italic>[^\s*][^*]*)(?<!\s)\*(?!\*)"
    r"|\*{2,3}|~~|\|\||^(?:#{1,3}|-#|>|>>>) |\u200b",
    re.DOTALL | re.MULTILINE,
)


def number_label(question: Question, choice: Choice) -> Text:
    """The accepted answer to a number question: `2017`, `de 1914 à 1918`, `25 % (de 24 à 26 %)`."""

    def with_unit(value: Decimal) -> Text:
        return _UNIT.fill(value=_figure(value)) if in_percent(question) else _figure(value)

    value, tolerance = Decimal(repr(choice.value)), Decimal(repr(choice.tolerance))
    if not tolerance:
        return with_unit(value)
    accepted = _RANGE.fill(low=_figure(value - tolerance), high=with_unit(value + tolerance))
    if choice.range:
        return accepted
    return _WITH_TOLERANCE.fill(value=with_unit(value), range=accepted)


def words_label(text: Text) -> Text:
    """The start of a Markdown text, as plain text."""
    return Text(*(_shortened(plain_text(text[lang]), LABEL_LENGTH) for lang in LANGUAGES))


def mistake_label(mistake: str) -> Text:
    return MISTAKES[mistake].name if mistake in MISTAKES else Text.same(mistake)


class Labels:
    """The labels of one lesson's questions and slips. No two questions or choices share one."""

    def __init__(self, lesson: Lesson, language: Language, length: int = LABEL_LENGTH) -> None:
        self._lesson, self._language = lesson, language
        labels = _distinct_labels([it.text for it in lesson.questions], language, length)
        self._questions = {it.id: label for it, label in zip(lesson.questions, labels, strict=True)}

    def question(self, question_id: str) -> str:
        """The start of a question's text, or its id if the lesson no longer has the question."""
        title = TITLES.get(question_id, Text.same(question_id))
        return self._questions.get(question_id, title[self._language])

    def slip(self, slip: Slip | str) -> str:
        if isinstance(slip, str):
            return mistake_label(slip)[self._language]
        answer = (_UNCERTAIN if slip.uncertain else _QUOTED).fill(answer=self._answer(slip))
        template = _LEFT_OUT if slip.omitted else _ANSWERED
        return template.render(
            self._language, question=self.question(slip.question_id), answer=answer
        )

    def _answer(self, slip: Slip) -> Text | str:
        question, key = self._lesson.question(slip.question_id), slip.answer.fr
        if re.fullmatch(r"-?\d+(\.\d+)?( %)?", key) and (not question or question.kind == "number"):
            figure = _figure(Decimal(key.removesuffix(" %")))
            return _UNIT.fill(value=figure) if key.endswith("%") else figure
        if question and question.typed:
            return slip.answer[self._language]
        texts = [choice.text for choice in question.choices if choice.text] if question else []
        if slip.answer not in texts or slip.uncertain:
            return words_label(slip.answer)
        return _distinct_labels(texts, self._language, LABEL_LENGTH)[texts.index(slip.answer)]


def plain_text(markdown: str) -> str:
    """Discord's Markdown as one line of plain text."""

    def words(found: re.Match[str]) -> str:
        formatted = found["link"] or found["underlined"] or found["italic"] or ""
        literal = found["escaped"] or found["block"] or found["code"]
        return literal or _MARKDOWN.sub(words, formatted)

    return re.sub(r"[ \t\r\n]+", " ", _MARKDOWN.sub(words, markdown)).strip()


def _distinct_labels(texts: Sequence[Text], language: Language, length: int) -> list[str]:
    """A label for each text. Those that would be equal are numbered, and skip the shared start."""
    wholes = [plain_text(text[language]) for text in texts]
    labels = [_shortened(whole, length) for whole in wholes]
    places_by_label = defaultdict(list)
    for place, label in enumerate(labels):
        places_by_label[label].append(place)
    for places in (it for it in places_by_label.values() if len(it) > 1):
        columns = zip(*(wholes[place].split(" ") for place in places), strict=False)
        shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
        for place in places:
            words = wholes[place]
            if len(words) > length and shared > 1:
                # The last shared word stays, to give the rest some context.
                words = " ".join([_shortened(words, length // 3), *words.split(" ")[shared - 1 :]])
            numbered = _NUMBERED.render(language, place=str(place + 1), words=words)
            labels[place] = _shortened(numbered, length)
    return labels


def _shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return text[: length - 1].rsplit(" ", 1)[0] + "…"


def _figure(value: Decimal) -> Text:
    """A number as text. Under 10,000 it gets no thousands separator, since it may be a year."""

    def written(language: Language) -> str:
        if abs(value) >= 10_000:
            return number(float(value), language)
        digits = f"{value.normalize() + 0:f}".replace("-", "−")
        return digits.replace(".", ",") if language == "fr" else digits

    return Text(written("fr"), written("en"))
