"""What the learner is told after answering."""

from contextlib import suppress

from bot.features.quiz.actions import Action
from bot.store.answers import Given
from bot.store.attempts import Attempt
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Row
from bot.ui.questions import choice_line, own_lines, right_answer, section_line
from bot.ui.speaker import Speaker
from quizzes.grading import UnreadableAnswer, Verdict, grade
from quizzes.lessons import Lesson
from quizzes.mistakes import MISTAKES
from quizzes.questions import Question
from quizzes.wording import LANGUAGES, Language, Text

RIGHT = Text("✅ Bonne réponse", "✅ Right")
WRONG = Text("❌ Ce n’est pas ça", "❌ Not this time")
YOU_ANSWERED = Text("**Votre réponse :** {answer}", "**Your answer:** {answer}")
NEXT = Text("Question suivante", "Next question")
SEE_RESULT = Text("Voir mon résultat", "See my result")
TO_LAB = Text("Voir au labo", "See in the lab")
MISTAKE = Text("**Le piège : {name}.** {correction}", "**The slip: {name}.** {correction}")


def feedback_card(
    say: Speaker, attempt: Attempt, position: int, given: Given, lesson: Lesson | None
) -> Card:
    question = attempt.questions[position]
    to_lab = Button(say(TO_LAB), Action.TO_LAB.id(attempt.id, position), emoji="🧪")
    if attempt.mode == "practice":
        onward = Button(say(NEXT), Link.PRACTISE.id(attempt.lesson_id), "primary")
        leave = Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0))
    else:
        label = SEE_RESULT if attempt.finished else NEXT
        onward, leave = Button(say(label), Action.CONTINUE.id(attempt.id), "primary"), None
    controls = Row(onward), Row(to_lab if question.lab else None, leave)
    return feedback(say, question, given, lesson, *controls)


def feedback(
    say: Speaker, question: Question, given: Given, lesson: Lesson | None, *controls: Block
) -> Card:
    verdict, language = _as_graded(question, given, say.language), say.language
    picked = "\n".join(choice_line(say, question, choice) for choice in verdict.matched)
    answer = md.typed(given.text.strip()) if question.typed else picked
    return Card(
        [
            md.lines(f"### {say(RIGHT if verdict.correct else WRONG)}", question.text[language]),
            md.lines(
                say(YOU_ANSWERED, answer=own_lines(answer)),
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
    if known is None:
        return None
    return say(MISTAKE, name=md.uncapitalised(say(known.name)), correction=say(known.correction))


def _as_graded(question: Question, given: Given, language: Language) -> Verdict:
    """The learner may have changed language since, and with it what `1,000` means."""
    for reading in dict.fromkeys([language, *LANGUAGES]):
        with suppress(UnreadableAnswer):
            if (verdict := grade(question, given.text, reading)).correct == given.correct:
                return verdict
    return Verdict(given.correct, ())
