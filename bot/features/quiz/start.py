"""/quiz: starting a check."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features.quiz import wording as text
from bot.features.quiz.actions import Action
from bot.features.quiz.attempts import start_attempt
from bot.features.quiz.lesson_choice import (
    LESSON_OPTION,
    chosen_lesson,
    suggest_lessons,
    validated_lessons,
)
from bot.features.quiz.question_card import question_card
from bot.features.quiz.result import reading_card
from bot.store import attempts
from bot.ui.actions import Link
from quizzes.check import draw_check
from quizzes.wording import Text

RESUMED = Text("Vous reprenez où vous en étiez.", "You are picking up where you left off.")
ALREADY_VALIDATED = Text(
    "Leçon déjà validée : vous ne risquez rien.", "Already validated: you have nothing to lose."
)


async def quiz(turn: Turn, lesson: str | None = None) -> Reply:
    return await _open_check(turn, lesson, notes_first=lesson is None)


COMMAND = Slash(
    "quiz",
    Text("Valider la leçon en trois questions", "Validate the lesson in three questions"),
    quiz,
    [LESSON_OPTION._replace(suggest=suggest_lessons)],
)


@on(Link.QUIZ)
async def offered(turn: Turn, lesson_id: str) -> Reply:
    return await _open_check(turn, lesson_id, notes_first=True)


@on(Action.START)
async def start(turn: Turn, lesson_id: str) -> Reply:
    return await _open_check(turn, lesson_id, notes_first=False)


async def _open_check(turn: Turn, named: str | None, *, notes_first: bool) -> Reply:
    """Resume or start a check. With `notes_first`, a lesson with no page first shows its notes."""
    app, learner, validated = turn.app, turn.user_id, await validated_lessons(turn)
    lesson = chosen_lesson(turn, named, validated)
    if attempt := await app.db.read(
        attempts.open_attempt, learner, lesson.record_id, "check", turn.interaction.guild_id
    ):
        return question_card(turn.say, attempt, lesson, turn.say(RESUMED))
    history = await app.db.read(attempts.history, learner, lesson.record_id)
    if notes_first and lesson.notes and not (lesson.url or history or lesson.id in validated):
        return reading_card(turn.say, lesson)
    questions = await turn.compute(lambda: draw_check(lesson, history, app.rng))
    attempt = await start_attempt(turn, lesson, "check", questions)
    note = ALREADY_VALIDATED if lesson.id in validated else text.RULE
    return question_card(turn.say, attempt, lesson, turn.say(note))
