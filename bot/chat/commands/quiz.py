"""/quiz: choosing the lesson and starting its check."""

from collections.abc import Collection

from bot.cards.question import question_card
from bot.cards.result import locked_card
from bot.chat.channels import lessons_here
from bot.chat.clicks import on
from bot.chat.commands.attempt import start_attempt
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.store import attempts, progress
from bot.text import quiz as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from quizzes.check import draw_check
from quizzes.lessons import Course, Lesson


async def quiz(turn: Turn, lesson: str | None = None) -> Reply:
    validated = await validated_lessons(turn)
    return await _start_check(turn, chosen_lesson(turn, lesson, validated), validated)


async def suggest_lessons(turn: Turn, typed: str) -> dict[str, str]:
    course, validated = turn.course, await validated_lessons(turn)
    return {
        lesson.id: ("✅ " if lesson.id in validated else "")
        + ("🔒 " if course.missing_for(lesson, validated) else "")
        + lesson.name[turn.say.language]
        for lesson in course.search(typed)
    }


COMMAND = Slash("quiz", quiz, {"lesson": suggest_lessons})


@on(Action.QUIZ)
async def start(turn: Turn, lesson_id: str) -> Reply:
    return await quiz(turn, lesson_id)


async def validated_lessons(turn: Turn) -> set[str]:
    return (await turn.app.db.read(progress.progress_of, turn.user_id)).done("lesson")


async def suggest_any_lesson(turn: Turn, typed: str) -> dict[str, str]:
    return {lesson.id: lesson.name[turn.say.language] for lesson in turn.course.search(typed)}


def named_lesson(
    turn: Turn, course: Course, typed: str | None, validated: Collection[str] = ()
) -> Lesson:
    """The lesson asked for, else the channel's, else the next open one."""
    if typed is None:
        return course.next_lesson(validated, lessons_here(course, turn.interaction))
    if len(found := course.search(typed)) != 1:
        raise Refusal(text.UNKNOWN_LESSON, given=md.typed(typed))
    return found[0]


def chosen_lesson(turn: Turn, typed: str | None, validated: set[str]) -> Lesson:
    lesson = named_lesson(turn, turn.course, typed, validated)
    if missing := turn.course.missing_for(lesson, validated):
        raise Refusal(locked_card(turn.say, lesson, missing))
    return lesson


async def _start_check(turn: Turn, lesson: Lesson, validated: set[str]) -> Reply:
    app, learner = turn.app, turn.user_id
    if attempt := await app.db.read(
        attempts.open_attempt, learner, lesson.id, "check", turn.interaction.guild_id
    ):
        return question_card(turn.say, attempt, lesson, turn.say(text.RESUMED))
    history = await app.db.read(attempts.history, learner, lesson.id)
    questions = await turn.compute(lambda: draw_check(lesson, history, app.rng))
    attempt = await start_attempt(turn, lesson.id, "check", questions)
    note = text.ALREADY_VALIDATED if lesson.id in validated else text.RULE
    return question_card(turn.say, attempt, lesson, turn.say(note))
