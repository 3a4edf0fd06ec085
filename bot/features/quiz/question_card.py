"""The card that asks a question, and the form for a typed answer."""

from bot.features.quiz import wording as text
from bot.features.quiz.actions import Action
from bot.store.attempts import Attempt
from bot.ui import markdown as md
from bot.ui.cards import Block, Button, Card, Divider, Field, Form, Menu, Row
from bot.ui.questions import NOTES, choice_buttons, choice_list, choice_options, practice_button
from bot.ui.speaker import Speaker
from quizzes.grading import in_percent, words_wanted
from quizzes.lessons import Lesson
from quizzes.questions import MAX_TYPED_ANSWER, Question
from quizzes.stored_mistakes import DONT_KNOW
from quizzes.wording import Text

QUESTION_OF = Text("Question {number} sur {total}", "Question {number} of {total}")
SEVERAL = Text("-# Cochez toutes les bonnes réponses.", "-# Tick every right answer.")
PICK_SEVERAL = Text("Vos réponses…", "Your answers…")
TYPE_ANSWER = Text("Saisir ma réponse", "Type my answer")
YOUR_ANSWER_FIELD = Text("Votre réponse", "Your answer")
CORRECT_ANSWER = Text("Corriger ma réponse", "Correct my answer")
PERCENT_FORM = Text("Un pourcentage, comme 25, 25 % ou 0,25", "A percentage, like 25, 25% or 0.25")
NUMBER_FORM = Text(
    "Un seul nombre, sans unité, comme 3 ou 0,5", "One number, with no unit, like 3 or 0.5"
)
WORDS_FORM = Text(
    "Un seul terme ({words}), bien orthographié et sans phrase autour",
    "One term ({words}), spelt correctly and with no sentence around it",
)
EXACT_WORDS = Text("{most} mots", "{most} words")
WORD_RANGE = Text("de {fewest} à {most} mots", "{fewest} to {most} words")
NOT_UNDERSTOOD = Text(
    "🤔 **Je n’ai pas compris votre réponse, elle n’est donc pas comptée**\n{given}",
    "🤔 **I did not understand your answer, so it is not counted**\n{given}",
)
WANTED = Text("**Attendu :** {form}.", "**Expected:** {form}.")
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
            *_controls(say, question, attempt),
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
        ignores_double_tap=True,
    )


def answer_form(say: Speaker, attempt: Attempt, position: int) -> Form:
    field = Field(
        "answer",
        say(YOUR_ANSWER_FIELD),
        _form_wanted(say, attempt.questions[position]),
        attempt.draft or "",
        required=True,
        max_length=MAX_TYPED_ANSWER,
    )
    return Form(say(TYPE_ANSWER), Action.ANSWERED.id(attempt.id, position), [field])


def _form_wanted(say: Speaker, question: Question) -> str:
    """The expected form of the answer. It ignores what was typed, so it gives no hint."""
    if question.kind == "text":
        fewest, most = words_wanted(question)
        words = say(EXACT_WORDS if fewest == most else WORD_RANGE, fewest=fewest, most=most)
        return say(WORDS_FORM, words=words)
    return say(PERCENT_FORM if in_percent(question) else NUMBER_FORM)


def _controls(say: Speaker, question: Question, attempt: Attempt) -> list[Block]:
    attempt_id, position = attempt.id, attempt.answered
    if question.typed:
        opener = Action.TYPE_ANSWER.id(attempt_id, position)
        give_up = Button(say(DONT_KNOW), Action.GIVE_UP.id(attempt_id, position))
        if not attempt.draft:
            return [Row(Button(say(TYPE_ANSWER), opener, "primary", "⌨️"), give_up)]
        given = md.typed(attempt.draft, MAX_TYPED_ANSWER)
        return [
            say(NOT_UNDERSTOOD, given=given),
            say(WANTED, form=md.uncapitalised(_form_wanted(say, question))),
            Row(Button(say(CORRECT_ANSWER), opener, "primary", "⌨️"), give_up),
        ]
    if question.kind == "multiple":
        options = choice_options(say, question)
        menu_id = Action.ANSWERED.id(attempt_id, position)
        return [say(SEVERAL), Menu(say(PICK_SEVERAL), menu_id, options, len(options))]
    return [*choice_buttons(say, question, Action.ANSWER, attempt_id, position)]
