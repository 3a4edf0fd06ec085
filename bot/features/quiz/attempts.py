"""Starting an attempt, and finding the one that a button refers to."""

from collections.abc import Collection, Sequence

from bot.chat.turn import Refusal, Turn
from bot.store import attempts
from bot.store.attempts import Attempt, Mode
from bot.ui import wording as common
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


async def start_attempt(
    turn: Turn,
    lesson_id: str,
    mode: Mode,
    questions: Sequence[Question],
    among: Collection[str] = (),
) -> Attempt:
    app, guild_id = turn.app, turn.interaction.guild_id
    start = attempts.Start(turn.user_id, lesson_id, mode, questions, app.now(), guild_id, among)
    return await app.db.write_with_others(attempts.start_attempts, start)


async def own_attempt(turn: Turn, attempt_id: int, position: int = 0) -> Attempt:
    found = await turn.app.db.read(attempts.find_attempt, turn.user_id, attempt_id)
    return reached(turn, found, position)


def reached(turn: Turn, attempt: Attempt | None, position: int) -> Attempt:
    """The attempt, provided that it exists, is open here, and has come as far as `position`."""
    if attempt is None:
        raise Refusal(GONE)
    # It holds its own copy of the questions, which may be the author's.
    if not turn.in_class and turn.course.get(attempt.lesson_id) is None:
        raise Refusal(CLASS_ONLY)
    if not 0 <= position <= min(attempt.answered, len(attempt.questions) - 1):
        raise Refusal(common.STALE)
    return attempt
