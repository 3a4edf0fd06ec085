"""Moving on to the next question, and the end of a check."""

from collections.abc import Sequence
from itertools import dropwhile

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Turn
from bot.features import progress
from bot.features.quiz.actions import Action
from bot.features.quiz.attempts import own_attempt
from bot.features.quiz.lesson_choice import chosen_lesson, validated_lessons
from bot.features.quiz.question_card import question_card
from bot.store.answers import Given, answers_given
from bot.store.attempts import Attempt, check_tallies, history
from bot.store.progress import Item, Progress, progress_of
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.questions import READ_AGAIN, notes_blocks, page_link, practice_button
from bot.ui.speaker import Speaker
from quizzes.check import retry_has_other_questions, retry_returns_to_misses
from quizzes.labels import words_label
from quizzes.lessons import Lesson
from quizzes.questions import Question
from quizzes.wording import Text

NEW_CODE = Text(
    "**Votre nouveau code de restauration** contient cette leçon : notez-le.",
    "**Your new restore code** includes this lesson: write it down.",
)
PASSED = Text("🎉 Leçon validée : {total} sur {total}", "🎉 Lesson validated: {total} of {total}")
APART = Text(
    "Cette validation est celle du bot. Le site du cours garde sa propre progression, à part.",
    "This counts in the bot only. The course website tracks your progress separately.",
)
FAILED = Text("{score} sur {total}", "{score} of {total}")
TRY_AGAIN = Text(
    "Il faut un sans-faute pour valider. Réessayez autant de fois que vous voulez.",
    "You need every answer right. Try as many times as you like.",
)
TRY_OTHERS = Text(
    "Il faut un sans-faute pour valider. La prochaine tentative pose d’autres questions.",
    "You need every answer right. The next try asks other questions.",
)
TRY_MISSED = Text(
    "Il faut un sans-faute pour valider. La prochaine tentative revient sur ce qui a manqué, "
    "avec d’autres questions.",
    "You need every answer right. The next try comes back to what you missed, "
    "with other questions.",
)
STILL_VALIDATED = Text("Votre leçon reste validée.", "Your lesson stays validated.")
RETRY = Text("Réessayer", "Try again")
UNLOCKED = Text("🔓 Vous débloquez **{lesson}**.", "🔓 You have unlocked **{lesson}**.")
UNLOCKED_NUMBER = Text(
    "🔓 Vous débloquez la leçon {number} : **{lesson}**.",
    "🔓 You have unlocked lesson {number}: **{lesson}**.",
)
START_NEXT = Text("La suite", "What’s next")
READ_FIRST = Text(
    "📖 **{link}**, puis revenez ici pour son quiz.", "📖 **{link}**, then come back for its quiz."
)
READ_ELSEWHERE = Text(
    "Lisez d’abord la leçon, puis revenez ici pour son quiz.",
    "Read the lesson first, then come back for its quiz.",
)


@on(Action.CONTINUE)
async def go_on(turn: Turn, attempt_id: int) -> Reply:
    attempt = await own_attempt(turn, attempt_id)
    if not attempt.finished:
        return question_card(turn.say, attempt, turn.course.get(attempt.lesson_id), None)
    completed = await turn.app.db.read(progress_of, turn.user_id)
    return await (_passed if attempt.passed else _failed)(turn, attempt, completed)


@on(Action.UP_NEXT)
async def up_next(turn: Turn, lesson_id: str) -> Reply:
    """Show the next lesson in a new message, so that the card with the restore code stays."""
    return NewMessage(
        reading_card(turn.say, chosen_lesson(turn, lesson_id, await validated_lessons(turn)))
    )


async def _passed(turn: Turn, attempt: Attempt, completed: Progress) -> Card:
    course, lesson_id = turn.course, attempt.lesson_id
    tally = (await turn.app.db.read(check_tallies, turn.user_id))[attempt.record_id]
    first = tally.passed == 1 and Item("lesson", attempt.record_id) not in completed.restored
    still_open = course.open_lessons(completed.validated(course))
    opened = [it for it in still_open if lesson_id in it.requires]
    later = {it.id for it in dropwhile(lambda it: it.id != lesson_id, course)}
    following = next((it for it in still_open if it.id in later or lesson_id in it.requires), None)
    code = await progress.current_code(turn)
    return passed_card(
        turn.say,
        attempt.score,
        course.get(lesson_id),
        code,
        opened if first else [],
        following,
        first_time=first,
    )


async def _failed(turn: Turn, attempt: Attempt, completed: Progress) -> Card:
    db, lesson = turn.app.db, turn.course.get(attempt.lesson_id)
    advice = TRY_AGAIN
    if Item("lesson", attempt.record_id) in completed.earned:
        advice = STILL_VALIDATED
    elif lesson is not None:
        past = await db.read(history, turn.user_id, lesson.record_id)
        if await turn.compute(lambda: retry_has_other_questions(lesson, past)):
            advice = TRY_MISSED if retry_returns_to_misses(lesson, past) else TRY_OTHERS
    return failed_card(turn.say, attempt, await db.read(answers_given, attempt.id), lesson, advice)


def passed_card(
    say: Speaker,
    total: int,
    lesson: Lesson | None,
    code: str,
    opened: Sequence[Lesson],
    following: Lesson | None,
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
            md.lines(*(_unlocked(say, other) for other in opened[:5])),
            Divider(),
            progress.code_lines(say, code, NEW_CODE if first_time else common.CODE),
            Row(
                Button(say(common.COPY), Link.COPY_CODE.id(), "primary"),
                Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0)),
            ),
            Row(
                Button(say(START_NEXT), Action.UP_NEXT.id(following.id)) if following else None,
                practice_button(say, lesson.id) if lesson else None,
            ),
        ],
        "right",
        ignores_double_tap=True,
    )


def reading_card(say: Speaker, lesson: Lesson) -> Card:
    """The card to read before a quiz: a link to the lesson, or its notes, or only its name."""
    title, notes = notes_blocks(say, lesson)
    link = page_link(say, lesson)
    return Card(
        [
            md.lines(title, say(READ_FIRST, link=link) if link else notes or say(READ_ELSEWHERE)),
            Row(Button(say(common.TAKE_QUIZ), Action.START.id(lesson.id), "primary")),
        ],
        "quiz",
        ignores_double_tap=True,
    )


def failed_card(
    say: Speaker, attempt: Attempt, given: Sequence[Given], lesson: Lesson | None, advice: Text
) -> Card:
    recap = [
        _recap_line(say, lesson, question, answer.correct)
        for question, answer in zip(attempt.questions, given, strict=False)
    ]
    return Card(
        [
            md.lines(
                f"### {say(FAILED, score=attempt.score, total=len(attempt.questions))}", *recap
            ),
            say(advice),
            Row(
                Button(say(RETRY), Link.QUIZ.id(attempt.lesson_id), "primary"),
                practice_button(say, attempt.lesson_id),
            ),
        ],
        "quiz",
        ignores_double_tap=True,
    )


def _unlocked(say: Speaker, lesson: Lesson) -> str:
    if lesson.number is None:
        return say(UNLOCKED, lesson=lesson.title)
    return say(UNLOCKED_NUMBER, number=f"{lesson.number:02}", lesson=lesson.title)


def _recap_line(say: Speaker, lesson: Lesson | None, question: Question, correct: bool) -> str:
    skill = lesson.skills.get(question.skill or "") if lesson else None
    name = skill[say.language] if skill else md.escaped(words_label(question.text)[say.language])
    if correct:
        return f"✅ {name}"
    link = lesson and page_link(say, lesson, READ_AGAIN, question.section)
    return f"❌ {name} · {link}" if link else f"❌ {name}"
