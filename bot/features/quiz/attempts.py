"""Starting an attempt, and finding the one that a button refers to."""

from collections.abc import Collection, Sequence

from bot.chat.turn import Refusal, Turn
from bot.store import attempts
from bot.store.attempts import Attempt, Mode
from bot.store.tables import random_id
from bot.ui import wording as common
from quizzes.lessons import Lesson, Replacement
from quizzes.questions import Question
from quizzes.wording import Text

GONE = Text(
    "Cette tentative n’existe plus. Tapez `/quiz` pour en commencer une.",
    "This attempt no longer exists. Type `/quiz` to start one.",
)
CLASS_ONLY = Text(
    "Cette leçon est réservée aux membres du serveur du cours. Reprenez-la là-bas, avec `/quiz`.",
    "This lesson is for the members of the course’s server. Pick it up there, with `/quiz`.",
)
REPLACED = Text(
    "Ce cours a ses propres questions pour cette leçon, et celles-ci ne comptent pas ici. "
    "Tapez `/quiz` pour passer les siennes.",
    "This course has its own questions for this lesson, and these do not count here. "
    "Type `/quiz` to take its own.",
)


async def start_attempt(
    turn: Turn,
    lesson: Lesson,
    mode: Mode,
    questions: Sequence[Question],
    among: Collection[str] = (),
) -> Attempt:
    app, guild_id = turn.app, turn.interaction.guild_id
    new = Attempt(random_id(), turn.user_id, lesson.record_id, mode, questions)
    return await app.db.write(attempts.start_attempt, new, app.now(), guild_id, among)


async def own_attempt(turn: Turn, attempt_id: int, position: int = 0) -> Attempt:
    found = await turn.app.db.read(attempts.find_attempt, turn.user_id, attempt_id)
    return reached(turn, found, position)


async def attempt_to_answer(turn: Turn, attempt_id: int, position: int) -> Attempt:
    """The attempt, once it is checked that this learner may still answer it."""
    attempt = await own_attempt(turn, attempt_id, position)
    ends_a_check = attempt.mode == "check" and position == len(attempt.questions) - 1
    if ends_a_check and not _is_shipped(turn, attempt):
        # The learner may have been banned since their membership was last checked.
        await turn.check_membership(afresh=True)
        reached(turn, attempt, position)
    return attempt


def reached(turn: Turn, attempt: Attempt | None, position: int) -> Attempt:
    """The attempt, or a refusal if it is gone, not allowed here, or not yet at `position`."""
    if attempt is None:
        raise Refusal(GONE)
    # An attempt holds its own copy of the questions, so access is checked at every step.
    if not _is_shipped(turn, attempt):
        if not turn.in_class:
            raise Refusal(CLASS_ONLY)
    elif isinstance(turn.course.get(attempt.lesson_id), Replacement):
        raise Refusal(REPLACED)
    if not 0 <= position <= min(attempt.answered, len(attempt.questions) - 1):
        raise Refusal(common.STALE)
    return attempt


def _is_shipped(turn: Turn, attempt: Attempt) -> bool:
    return any(lesson.record_id == attempt.record_id for lesson in turn.course.shipped)
