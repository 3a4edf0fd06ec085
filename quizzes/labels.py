"""Questions, answers and mistakes in words. Labels are plain text, for the caller to escape."""

import re
from decimal import Decimal

from quizzes.computed import TITLES
from quizzes.grading import OMITTED, answer_key, typed_key
from quizzes.lessons import Lesson
from quizzes.mistakes import MISTAKES
from quizzes.questions import Choice, Question
from quizzes.wording import LANGUAGES, Language, Text, number

LABEL_LENGTH = 80

_UNIT = Text("{value} %", "{value}%")
_RANGE = Text("de {low} à {high}", "{low} to {high}")
_WITH_TOLERANCE = Text.same("{value} ({range})")
_NUMBERED = Text("n° {place} · {words}", "no. {place} · {words}")
_NUMBER_ROOM = len("no. 1000 · ")
_ANSWERED = Text("{question} → « {answer} »", "{question} → “{answer}”")
_LEFT_OUT = Text("{question} → oubli de « {answer} »", "{question} → left out “{answer}”")

_SLIP = re.compile(rf"(\S+?)({OMITTED})?: (.*)")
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
    """A number to type, as in `2017`, `de 1914 à 1918` or `25 % (de 24,5 à 25,5 %)`."""

    def with_unit(value: Decimal) -> Text:
        return _UNIT.fill(value=_figure(value)) if question.percent else _figure(value)

    value, tolerance = Decimal(repr(choice.value)), Decimal(repr(choice.tolerance))
    if not tolerance:
        return with_unit(value)
    accepted = _RANGE.fill(low=_figure(value - tolerance), high=with_unit(value + tolerance))
    if choice.range:
        return accepted
    return _WITH_TOLERANCE.fill(value=with_unit(value), range=accepted)


def words_label(text: Text, length: int = LABEL_LENGTH) -> Text:
    """The start of some Markdown's words."""
    return Text(*(_shortened(plain_text(text[language]), length) for language in LANGUAGES))


def question_label(lesson: Lesson | None, question_id: str, length: int = LABEL_LENGTH) -> Text:
    """The start of a question's words or, if the lesson no longer has it, its id."""
    if question := _find(lesson, question_id):
        label = words_label(question.text, length)
        if lesson is None or not _has_lookalike(lesson, question, label, length):
            return label
        # Reports count by label, so two questions must not share one.
        place = str(lesson.questions.index(question) + 1)
        return _NUMBERED.fill(place=place, words=words_label(question.text, length - _NUMBER_ROOM))
    return TITLES.get(question_id, Text.same(question_id))


def slips_in(lesson: Lesson | None, stored: str) -> list[str]:
    """The mistakes in a value from `slip_to_report`, each in the one form to count it by."""
    slips = []
    for slip in stored.split("\n"):
        found = _SLIP.fullmatch(slip)
        question = _find(lesson, found[1]) if found else None
        if found and question and question.kind == "number":
            slips.append(f"{question.id}: {typed_key(question, found[3])}")
        else:
            slips.append(slip)
    return slips


def slip_label(lesson: Lesson | None, stored: str) -> Text:
    """Any value that `slip_to_report` has ever given, or one from `slips_in`."""
    return Text.same(" · ").join([_one_slip(lesson, it) for it in slips_in(lesson, stored)])


def plain_text(markdown: str) -> str:
    """The words of some Discord Markdown, on one line."""

    def words(found: re.Match[str]) -> str:
        formatted = found["link"] or found["underlined"] or found["italic"] or ""
        literal = found["escaped"] or found["block"] or found["code"]
        return literal or _MARKDOWN.sub(words, formatted)

    return re.sub(r"[ \t\r\n]+", " ", _MARKDOWN.sub(words, markdown)).strip()


def _one_slip(lesson: Lesson | None, slip: str) -> Text:
    found = _SLIP.fullmatch(slip)
    if not found:
        return MISTAKES[slip].name if slip in MISTAKES else Text.same(slip)
    question_id, omitted, key = found.groups()
    template = _LEFT_OUT if omitted else _ANSWERED
    answer = _answer_label(_find(lesson, question_id), key)
    return template.fill(question=question_label(lesson, question_id), answer=answer)


def _answer_label(question: Question | None, key: str) -> Text:
    if re.fullmatch(r"-?\d+(\.\d+)?( %)?", key) and (not question or question.kind == "number"):
        figure = _figure(Decimal(key.removesuffix(" %")))
        return _UNIT.fill(value=figure) if key.endswith("%") else figure
    if question and question.typed:
        return Text.same(key)
    texts = [choice.text for choice in question.choices if choice.text] if question else []
    return words_label(next((text for text in texts if answer_key(text.fr) == key), Text.same(key)))


def _find(lesson: Lesson | None, question_id: str) -> Question | None:
    return next((it for it in lesson.questions if it.id == question_id), None) if lesson else None


def _has_lookalike(lesson: Lesson, question: Question, label: Text, length: int) -> bool:
    for language in LANGUAGES:
        opening = question.text[language][: length // 2]
        for other in lesson.questions:
            # Comparing openings first spares reading every question's Markdown.
            alike = other is not question and other.text[language].startswith(opening)
            if alike and words_label(other.text, length)[language] == label[language]:
                return True
    return False


def _shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return text[: length - 1].rsplit(" ", 1)[0] + "…"


def _figure(value: Decimal) -> Text:
    """With no separator under 10,000, where it may be a year."""

    def written(language: Language) -> str:
        if abs(value) >= 10_000:
            return number(float(value), language)
        digits = f"{value.normalize() + 0:f}".replace("-", "−")
        return digits.replace(".", ",") if language == "fr" else digits

    return Text(written("fr"), written("en"))
