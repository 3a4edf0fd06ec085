"""Finding the attempt that a button refers to."""

from bot.chat.turn import Refusal, Turn
from bot.store import attempts
from bot.store.attempts import Attempt
from bot.text import common
from bot.text import quiz as text


async def own_attempt(turn: Turn, attempt_id: int, position: int = 0) -> Attempt:
    """The clicker's own attempt, which has reached `position`."""
    attempt = await turn.app.db.read(attempts.find_attempt, turn.user_id, attempt_id)
    if attempt is None:
        raise Refusal(text.GONE)
    if not 0 <= position <= min(attempt.answered, len(attempt.questions) - 1):
        raise Refusal(common.STALE)
    return attempt
