"""The card shown after an answer: right or wrong, and why."""

from bot.features.quiz.actions import Action
from bot.store.attempts import Attempt
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.questions import choice_line, own_lines, right_answer, section_line
from bot.ui.speaker import Speaker
from quizzes.grading import Verdict
from quizzes.lessons import Lesson
from quizzes.mistakes import MISTAKES
from quizzes.questions import MAX_TYPED_ANSWER
from quizzes.wording import Text

RIGHT = Text("✅ Bonne réponse", "✅ Right")
WRONG = Text("❌ Ce n’est pas ça", "❌ Not this time")
GAVE_UP = Text("💡 Voici la réponse", "💡 Here is the answer")
YOU_ANSWERED = Text("**Votre réponse :** {answer}", "**Your answer:** {answer}")
NEXT = Text("Question suivante", "Next question")
SEE_RESULT = Text("Voir mon résultat", "See my result")
TO_LAB = Text("Voir au labo", "See in the lab")
MISTAKE = Text("**Le piège : {name}.** {correction}", "**The slip: {name}.** {correction}")


def feedback_card(
    say: Speaker,
    attempt: Attempt,
    position: int,
    given: str,
    verdict: Verdict,
    lesson: Lesson | None,
) -> Card:
    question = attempt.questions[position]
    to_lab = Button(say(TO_LAB), Action.TO_LAB.id(attempt.id, position), emoji="🧪")
    if attempt.mode == "practice":
        onward = Button(say(NEXT), Link.PRACTISE.id(attempt.lesson_id), "primary")
        leave = Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0))
    else:
        label = SEE_RESULT if attempt.finished else NEXT
        onward, leave = Button(say(label), Action.CONTINUE.id(attempt.id), "primary"), None
    language = say.language
    picked = "\n".join(choice_line(say, question, choice) for choice in verdict.matched)
    answer = md.typed(given.strip(), MAX_TYPED_ANSWER) if question.typed else picked
    title = RIGHT if verdict.correct else WRONG if given else GAVE_UP
    otherwise = question.otherwise if given and not verdict.matched else None
    return Card(
        [
            md.lines(f"### {say(title)}", question.text[language]),
            md.lines(
                say(YOU_ANSWERED, answer=own_lines(answer)) if given else None,
                None if verdict.correct else right_answer(say, question),
            ),
            Divider(),
            mistake_line(say, verdict.mistake),
            otherwise[language] if otherwise else None,
            md.lines(*(choice.feedback[language] for choice in verdict.matched if choice.feedback)),
            md.lines(
                question.explanation[language] if question.explanation else None,
                md.small(section_line(say, question, lesson)),
            ),
            Row(onward),
            Row(to_lab if question.lab else None, leave),
        ],
        "right" if verdict.correct else "wrong",
        ignores_double_tap=True,
    )


def mistake_line(say: Speaker, mistake: str | None) -> str | None:
    known = MISTAKES.get(mistake or "")
    if known is None:
        return None
    return say(MISTAKE, name=md.uncapitalised(say(known.name)), correction=say(known.correction))
