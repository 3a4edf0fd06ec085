"""A question's choices, as the quiz and the teachers' tools show them."""

from string import ascii_uppercase

from bot.ui import markdown as md
from bot.ui.actions import ButtonId, Link
from bot.ui.cards import LONGEST_OPTION, Button, Option, Row
from bot.ui.speaker import Speaker
from quizzes.characters import cut_to_fit
from quizzes.labels import number_label, plain_text
from quizzes.lessons import Lesson
from quizzes.questions import Choice, Question
from quizzes.wording import Text

_BUTTONS_IN_A_ROW = 5
_PHONE_LINE = 38

THE_ANSWER = Text("**Bonne réponse :** {answer}", "**Right answer:** {answer}")
PRACTISE = Text("S’entraîner", "Practise")
READ = Text("Lire la leçon", "Read the lesson")
READ_AGAIN = Text("Relire", "Read it again")
SECTION = Text("Leçon, section {number} : {title}", "Lesson, section {number}: {title}")
NOTES = Text("Mémo", "Notes")
NOTES_SECTION = Text("Mémo, point {number} : {title}", "Notes, part {number}: {title}")


def practice_button(say: Speaker, lesson_id: str) -> Button:
    return Button(say(PRACTISE), Link.PRACTISE.id(lesson_id), emoji="🎯")


def choice_list(say: Speaker, question: Question) -> str | None:
    if question.kind not in ("single", "multiple"):
        return None
    choices = [choice_line(say, question, choice) for choice in question.choices]
    wrapping = any(len(it) > _PHONE_LINE or "\n" in it for it in choices)
    return ("\n\n" if wrapping else "\n").join(choices)


def choice_options(say: Speaker, question: Question) -> list[Option]:
    texts = [plain_text(_written(say, question, choice)) for choice in question.choices]
    return [
        Option(option_text(f"{ascii_uppercase[index]}. {text}"), str(index))
        for index, text in enumerate(texts)
    ]


def option_text(text: str) -> str:
    return cut_to_fit(text, LONGEST_OPTION)


def choice_buttons(
    say: Speaker, question: Question, action: ButtonId, *arguments: int
) -> list[Row]:
    buttons = [
        Button(choice_label(say, question, index), action.id(*arguments, index), "primary")
        for index in range(len(question.choices))
    ]
    starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
    return [Row(*buttons[start : start + _BUTTONS_IN_A_ROW]) for start in starts]


def choice_label(say: Speaker, question: Question, index: int) -> str:
    if question.kind == "true_false":
        return md.head(_written(say, question, question.choices[index]), 40)
    return ascii_uppercase[index]


def choice_line(say: Speaker, question: Question, choice: Choice) -> str:
    written = _written(say, question, choice)
    if question.kind not in ("single", "multiple"):
        return written
    letter = ascii_uppercase[question.choices.index(choice)]
    return f"**{letter}.** {own_lines(written)}"


def right_answer(say: Speaker, question: Question) -> str:
    right = [choice_line(say, question, choice) for choice in question.choices if choice.right]
    return say(THE_ANSWER, answer=own_lines("\n".join(right[:1] if question.typed else right)))


def _written(say: Speaker, question: Question, choice: Choice) -> str:
    if choice.text:
        written = choice.text[say.language]
        return md.escaped(written) if question.typed else written
    return number_label(question, choice)[say.language]


def page_link(
    say: Speaker, lesson: Lesson, label: Text = READ, section: int | None = None
) -> str | None:
    url = lesson.link(section)
    return url and md.link(say(label), url)


def section_line(say: Speaker, question: Question, lesson: Lesson | None) -> str | None:
    """Where the lesson teaches what the question asks."""
    if lesson is None:
        return None
    if question.section not in lesson.sections:
        return page_link(say, lesson)
    title = lesson.sections[question.section]
    link = page_link(say, lesson, READ_AGAIN, question.section)
    if lesson.notes and not link:
        return say(NOTES_SECTION, number=question.section, title=title)
    place = say(SECTION, number=f"{question.section:02}", title=title)
    return f"{place} · {link}" if link else place


def notes_blocks(say: Speaker, lesson: Lesson) -> list[str | None]:
    return [
        f"### {lesson.name[say.language]}",
        lesson.notes[say.language] if lesson.notes else None,
    ]


def own_lines(answer: str) -> str:
    """Put an answer of several lines, or a code block, on a new line, as Markdown requires."""
    return f"\n{answer}" if "\n" in answer or answer.startswith("```") else answer
