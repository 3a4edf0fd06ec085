"""/restore."""

import math

from bot.cards.progress import restored_card
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.store import progress
from bot.store.progress import Item
from bot.text import progress as text
from bot.text import teaching
from bot.ui import markdown as md
from bot.ui.cards import notice
from quizzes.codes import CodeError, read_code


async def restore(turn: Turn, code: str) -> Reply:
    app, say = turn.app, turn.say
    if wait := app.guesses.wait(turn.user_id):
        raise Refusal(text.TOO_MANY_GUESSES, minutes=math.ceil(wait / 60))
    try:
        read = read_code(app.key, code)
    except CodeError as error:
        if error.fault == "proof":
            app.guesses.spend(turn.user_id)
        echo = md.small(say(text.YOU_TYPED, code=md.typed(code)))
        raise Refusal(notice(say(text.CODE_FAULTS[error.fault]), echo)) from None
    restored = await app.db.write(progress.restore, turn.user_id, read, app.now())
    if restored is None:
        raise Refusal(text.CODE_REPLACED)
    with_role = any(Item("lesson", it) in restored.added for it, _ in app.config.pass_roles)
    role_note = say(teaching.EARN_THE_ROLE) if with_role and turn.in_class else None
    return restored_card(say, turn.course, restored, role_note)


COMMAND = Slash("restore", restore)
