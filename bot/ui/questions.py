"""A question's choices, as the quiz and the teachers' tools show them."""

from string import ascii_uppercase

from bot.ui import markdown as md
from bot.ui.actions import ButtonId, Link
from bot.ui.cards import Button, Row
from bot.ui.speaker import Speaker
from quizzes.questions import Choice, Question
from quizzes.wording import Text, number

_BUTTONS_IN_A_ROW = 5
_PHONE_LINE = 38

THE_ANSWER = Text("**Bonne réponse :** {answer}", "**Right answer:** {answer}")
PRACTISE = Text("S’entraîner", "Practise")


def practice_button(say: Speaker, lesson_id: str) -> Button:
    return Button(say(PRACTISE), Link.PRACTISE.id(lesson_id), emoji="🎯")


def choice_list(say: Speaker, question: Question) -> str | None:
    if question.kind not in ("single", "multiple"):
        return None
    choices = [choice_line(say, question, choice) for choice in question.choices]
    wrapping = max(map(len, choices)) > _PHONE_LINE
    return ("\n\n" if wrapping else "\n").join(choices)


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
    return f"**{ascii_uppercase[question.choices.index(choice)]}.** {written}"


def right_answer(say: Speaker, question: Question, *, brief: bool = False) -> str:
    """`brief` gives only the letters, for a card that lists the choices too."""
    if brief and not question.typed:
        letters = [
            choice_label(say, question, i) for i, it in enumerate(question.choices) if it.right
        ]
        return say(THE_ANSWER, answer=", ".join(letters))
    right = [choice_line(say, question, choice) for choice in question.choices if choice.right]
    return say(THE_ANSWER, answer=own_lines("\n".join(right[:1] if question.typed else right)))


def _written(say: Speaker, question: Question, choice: Choice) -> str:
    if choice.text:
        written = choice.text[say.language]
        return md.escaped(written) if question.typed else written
    value = number(choice.value or 0, say.language)
    return say(Text("{value} %", "{value}%"), value=value) if question.percent else value


def own_lines(answer: str) -> str:
    return f"\n{answer}" if "\n" in answer else answer
