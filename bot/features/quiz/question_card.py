"""A question to answer."""

from bot.features.quiz import wording as text
from bot.features.quiz.actions import Action
from bot.store.attempts import Attempt
from bot.ui import markdown as md
from bot.ui.cards import Block, Button, Card, Divider, Field, Form, Menu, Row
from bot.ui.questions import NOTES, choice_buttons, choice_list, choice_options, practice_button
from bot.ui.speaker import Speaker
from quizzes.lessons import Lesson
from quizzes.questions import MAX_TYPED_ANSWER, Question
from quizzes.wording import Text

QUESTION_OF = Text("Question {number} sur {total}", "Question {number} of {total}")
SEVERAL = Text("-# Cochez toutes les bonnes réponses.", "-# Tick every right answer.")
PICK_SEVERAL = Text("Vos réponses…", "Your answers…")
TYPE_ANSWER = Text("Saisir ma réponse", "Type my answer")
YOUR_ANSWER_FIELD = Text("Votre réponse", "Your answer")
TYPING_HELP = {
    "percent": Text("Par exemple 25, 25 % ou 0,25", "For example 25, 25% or 0.25"),
    "number": Text("Un nombre, par exemple 3 ou 0,5", "A number, such as 3 or 0.5"),
    "text": Text("Un mot ou une courte expression", "A word or a short phrase"),
}
PRACTICE = Text("Entraînement", "Practice")


def question_card(say: Speaker, attempt: Attempt, lesson: Lesson | None, note: str | None) -> Card:
    position, language = attempt.answered, say.language
    question = attempt.questions[position]
    title = say(QUESTION_OF, number=position + 1, total=len(attempt.questions))
    if attempt.mode == "practice":
        skill = lesson.skills.get(question.skill or "") if lesson else None
        title = " · ".join([say(PRACTICE), *([skill[language]] if skill else [])])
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
                Button(say(NOTES), Action.NOTES.id(lesson.id), emoji="📖")
                if lesson and lesson.notes
                else None,
            ),
        ],
        "quiz",
    )


def typing_help(question: Question) -> Text:
    return TYPING_HELP["percent" if question.percent else question.kind]


def answer_form(say: Speaker, attempt: Attempt, position: int) -> Form:
    field = Field(
        "answer",
        say(YOUR_ANSWER_FIELD),
        say(typing_help(attempt.questions[position])),
        required=True,
        max_length=MAX_TYPED_ANSWER,
    )
    return Form(say(TYPE_ANSWER), Action.ANSWERED.id(attempt.id, position), [field])


def _controls(say: Speaker, question: Question, attempt_id: int, position: int) -> list[Block]:
    if question.typed:
        opener = Action.TYPE_ANSWER.id(attempt_id, position)
        return [Row(Button(say(TYPE_ANSWER), opener, "primary", "⌨️"))]
    if question.kind == "multiple":
        options = choice_options(say, question)
        menu_id = Action.ANSWERED.id(attempt_id, position)
        return [say(SEVERAL), Menu(say(PICK_SEVERAL), menu_id, options, len(options))]
    return [*choice_buttons(say, question, Action.ANSWER, attempt_id, position)]
