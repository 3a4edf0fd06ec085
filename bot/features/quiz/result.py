"""Moving on to the next question, and the end of a check."""

from collections.abc import Sequence

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import progress
from bot.features.quiz.actions import Action
from bot.features.quiz.attempts import own_attempt
from bot.features.quiz.question_card import question_card
from bot.store.answers import Given, answers_given
from bot.store.attempts import Attempt, check_tallies
from bot.store.progress import Item, progress_of
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.questions import practice_button
from bot.ui.speaker import Speaker
from quizzes.lessons import Lesson
from quizzes.wording import Text

CODE_CHANGED = Text(
    "**Votre code a changé** : notez celui-ci, qui porte cette leçon.",
    "**Your code has changed**: write down this one, which carries this lesson.",
)
PASSED = Text("🎉 Leçon validée : {total} sur {total}", "🎉 Lesson validated: {total} of {total}")
APART = Text(
    "Cette validation est celle du bot. Le site du cours garde sa propre progression, à part.",
    "This is the bot’s record. The course website keeps its own progress, apart from it.",
)
FAILED = Text("{score} sur {total}", "{score} of {total}")
TRY_AGAIN = Text(
    "Il faut un sans-faute pour valider. La prochaine tentative revient sur ce qui a manqué, "
    "avec d’autres questions.",
    "It takes them all to validate. The next try comes back to what you missed, "
    "with other questions.",
)
STILL_VALIDATED = Text("Votre leçon reste validée.", "Your lesson stays validated.")
RETRY = Text("Réessayer", "Try again")
UNLOCKED = Text("🔓 Vous ouvrez **{lesson}**.", "🔓 This opens **{lesson}**.")
START_NEXT = Text("La suite", "What’s next")


@on(Action.CONTINUE)
async def go_on(turn: Turn, attempt_id: int) -> Reply:
    attempt = await own_attempt(turn, attempt_id)
    course = turn.course
    lesson = course.get(attempt.lesson_id)
    if not attempt.finished:
        return question_card(turn.say, attempt, lesson, None)
    completed = await turn.app.db.read(progress_of, turn.user_id)
    validated = completed.done("lesson")
    if attempt.passed:
        opened = [it for it in course.open_lessons(validated) if attempt.lesson_id in it.requires]
        tally = (await turn.app.db.read(check_tallies, turn.user_id))[attempt.lesson_id]
        first = tally.passed == 1 and Item("lesson", attempt.lesson_id) not in completed.restored
        code = await progress.current_code(turn)
        return passed_card(turn.say, attempt.score, lesson, code, opened, first_time=first)
    given = await turn.app.db.read(answers_given, attempt.id)
    return failed_card(turn.say, attempt, given, lesson, attempt.lesson_id in validated)


def passed_card(
    say: Speaker,
    total: int,
    lesson: Lesson | None,
    code: str,
    opened: Sequence[Lesson],
    *,
    first_time: bool,
) -> Card:
    return Card(
        [
            md.lines(
                f"### {say(PASSED, total=total)}",
                lesson.name[say.language] if lesson else None,
                md.small(say(APART)),
            ),
            md.lines(*(say(UNLOCKED, lesson=other.name) for other in opened[:5])),
            Divider(),
            progress.code_lines(say, code, CODE_CHANGED if first_time else common.CODE),
            Row(
                Button(say(common.COPY), Link.COPY_CODE.id(), "primary"),
                Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0)),
            ),
            Row(
                Button(say(START_NEXT), Link.QUIZ.id(opened[0].id)) if opened else None,
                practice_button(say, lesson.id) if lesson else None,
            ),
        ],
        "right",
    )


def failed_card(
    say: Speaker, attempt: Attempt, given: Sequence[Given], lesson: Lesson | None, validated: bool
) -> Card:
    skills = lesson.skills if lesson else {}
    recap = [
        ("✅ " if answer.correct else "❌ ")
        + (
            skills[question.skill][say.language]
            if question.skill in skills
            else f"Question {place}"
        )
        for place, (question, answer) in enumerate(zip(attempt.questions, given, strict=False), 1)
    ]
    return Card(
        [
            md.lines(
                f"### {say(FAILED, score=attempt.score, total=len(attempt.questions))}", *recap
            ),
            say(STILL_VALIDATED if validated else TRY_AGAIN),
            Row(
                Button(say(RETRY), Link.QUIZ.id(attempt.lesson_id), "primary"),
                practice_button(say, attempt.lesson_id),
            ),
        ],
        "quiz",
    )
