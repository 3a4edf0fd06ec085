"""A question, and what the learner is told after answering it."""

from contextlib import suppress
from string import ascii_uppercase

from bot.store.answers import Given
from bot.store.attempts import Attempt
from bot.text import Speaker
from bot.text import quiz as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Block, Button, Card, Divider, Field, Form, Menu, Option, Row
from quizzes.grading import UnreadableAnswer, Verdict, grade
from quizzes.lessons import Lesson
from quizzes.mistakes import MISTAKES
from quizzes.questions import MAX_TYPED_ANSWER, Choice, Question
from quizzes.wording import Text, number

_BUTTONS_IN_A_ROW = 5
_PHONE_LINE = 38


def question_card(say: Speaker, attempt: Attempt, lesson: Lesson | None, note: str | None) -> Card:
    position, language = attempt.answered, say.language
    question = attempt.questions[position]
    title = say(text.QUESTION_OF, number=position + 1, total=len(attempt.questions))
    if attempt.mode == "practice":
        skill = lesson.skills.get(question.skill or "") if lesson else None
        title = " · ".join([say(text.PRACTICE), *([skill[language]] if skill else [])])
    offers_practice = attempt.mode == "check" and position == 0
    return Card(
        [
            md.lines(f"### {title}", question.text[language]),
            choice_list(say, question),
            *_controls(say, question, attempt.id, position),
            Divider(),
            md.small(lesson.name[language] if lesson else None, note) or md.small(say(text.RULE)),
            Row(
                practice_button(say, attempt.lesson_id) if offers_practice else None,
                Button(say(text.NOTES), Action.NOTES.id(lesson.id), emoji="📖")
                if lesson and lesson.notes
                else None,
            ),
        ],
        "quiz",
    )


def practice_button(say: Speaker, lesson_id: str) -> Button:
    return Button(say(text.PRACTISE), Action.PRACTISE.id(lesson_id), emoji="🎯")


def choice_list(say: Speaker, question: Question) -> str | None:
    if question.kind not in ("single", "multiple"):
        return None
    choices = [choice_line(say, question, choice) for choice in question.choices]
    wrapping = max(map(len, choices)) > _PHONE_LINE
    return ("\n\n" if wrapping else "\n").join(choices)


def choice_buttons(say: Speaker, question: Question, action: Action, *arguments: int) -> list[Row]:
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
    return f"**{ascii_uppercase[question.choices.index(choice)]}.** {written}"


def typing_help(question: Question) -> Text:
    return text.TYPING_HELP["percent" if question.percent else question.kind]


def answer_form(say: Speaker, attempt: Attempt, position: int) -> Form:
    field = Field(
        "answer",
        say(text.YOUR_ANSWER_FIELD),
        say(typing_help(attempt.questions[position])),
        required=True,
        max_length=MAX_TYPED_ANSWER,
    )
    return Form(say(text.TYPE_ANSWER), Action.ANSWERED.id(attempt.id, position), [field])


def feedback_card(
    say: Speaker, attempt: Attempt, position: int, given: Given, lesson: Lesson | None
) -> Card:
    question = attempt.questions[position]
    to_lab = Button(say(text.TO_LAB), Action.TO_LAB.id(attempt.id, position), emoji="🧪")
    if attempt.mode == "practice":
        onward = Button(say(text.NEXT), Action.PRACTISE.id(attempt.lesson_id), "primary")
        leave = Button(say(text.MY_PROGRESS), Action.PROGRESS.id(0))
    else:
        label = text.SEE_RESULT if attempt.finished else text.NEXT
        onward, leave = Button(say(label), Action.CONTINUE.id(attempt.id), "primary"), None
    controls = Row(onward), Row(to_lab if question.lab else None, leave)
    return feedback(say, question, given, lesson, *controls)


def feedback(
    say: Speaker, question: Question, given: Given, lesson: Lesson | None, *controls: Block
) -> Card:
    verdict, language = _as_graded(question, given), say.language
    picked = "\n".join(choice_line(say, question, choice) for choice in verdict.matched)
    answer = md.typed(given.text.strip()) if question.typed else picked
    return Card(
        [
            md.lines(
                f"### {say(text.RIGHT if verdict.correct else text.WRONG)}", question.text[language]
            ),
            md.lines(
                say(text.YOU_ANSWERED, answer=_own_lines(answer)),
                None if verdict.correct else right_answer(say, question),
            ),
            Divider(),
            mistake_line(say, verdict.mistake),
            question.otherwise[language] if question.otherwise and not verdict.matched else None,
            md.lines(*(choice.feedback[language] for choice in verdict.matched if choice.feedback)),
            md.lines(
                question.explanation[language] if question.explanation else None,
                md.small(section_line(say, question, lesson)),
            ),
            *controls,
        ],
        "right" if verdict.correct else "wrong",
    )


def mistake_line(say: Speaker, mistake: str | None) -> str | None:
    known = MISTAKES.get(mistake or "")
    return known and say(
        text.MISTAKE, name=md.uncapitalised(say(known.name)), correction=say(known.correction)
    )


def right_answer(say: Speaker, question: Question, *, brief: bool = False) -> str:
    """`brief` gives only the letters, for a card that lists the choices too."""
    if brief and not question.typed:
        letters = [
            choice_label(say, question, i) for i, it in enumerate(question.choices) if it.right
        ]
        return say(text.THE_ANSWER, answer=", ".join(letters))
    right = [choice_line(say, question, choice) for choice in question.choices if choice.right]
    return say(
        text.THE_ANSWER, answer=_own_lines("\n".join(right[:1] if question.typed else right))
    )


def section_line(say: Speaker, question: Question, lesson: Lesson | None) -> str | None:
    if lesson is None or question.section not in lesson.sections:
        return None
    title = lesson.sections[question.section]
    if lesson.notes:
        return say(text.NOTES_SECTION, number=question.section, title=title)
    return say(text.SECTION, number=f"{question.section:02}", title=title)


def _as_graded(question: Question, given: Given) -> Verdict:
    with suppress(UnreadableAnswer):
        if (verdict := grade(question, given.text)).correct == given.correct:
            return verdict
    return Verdict(given.correct, ())


def _controls(say: Speaker, question: Question, attempt_id: int, position: int) -> list[Block]:
    if question.typed:
        opener = Action.TYPE_ANSWER.id(attempt_id, position)
        return [Row(Button(say(text.TYPE_ANSWER), opener, "primary", "⌨️"))]
    if question.kind == "multiple":
        options = [Option(ascii_uppercase[i], str(i)) for i in range(len(question.choices))]
        menu_id = Action.ANSWERED.id(attempt_id, position)
        return [say(text.SEVERAL), Menu(say(text.PICK_SEVERAL), menu_id, options, len(options))]
    return [*choice_buttons(say, question, Action.ANSWER, attempt_id, position)]


def _written(say: Speaker, question: Question, choice: Choice) -> str:
    if choice.text:
        written = choice.text[say.language]
        return md.escaped(written) if question.typed else written
    value = number(choice.value or 0, say.language)
    return say(Text("{value} %", "{value}%"), value=value) if question.percent else value


def _own_lines(answer: str) -> str:
    return f"\n{answer}" if "\n" in answer else answer
