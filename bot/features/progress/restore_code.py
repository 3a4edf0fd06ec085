"""The learner's restore code."""

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Turn
from bot.store import progress
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.speaker import Speaker
from quizzes.restore_codes import Code, write_code
from quizzes.wording import Text

CODE_HELP = Text(
    "Gardez-le pour vous. Avec `/restore`, il ramène votre progression sur n’importe quel compte.",
    "Keep it to yourself. With `/restore`, it brings your progress to any account.",
)


@on(Link.COPY_CODE)
async def copy_code(turn: Turn) -> Reply:
    """Send the code alone, because a phone can only copy a whole message."""
    return NewMessage(await current_code(turn))


async def current_code(turn: Turn) -> str:
    return write_code(turn.app.key, *await stored_code(turn))


async def stored_code(turn: Turn) -> Code:
    db = turn.app.db
    found = await db.read(progress.find_code, turn.user_id)
    return found or await db.write(progress.ensure_code, turn.user_id)


def code_lines(say: Speaker, code: str, title: Text = common.CODE) -> str:
    return md.lines(say(title), md.code(code), md.small(say(CODE_HELP)))
