"""/language."""

from bot.cards.help import language_card
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.store import learners
from bot.text import Speaker
from bot.ui.actions import Action
from quizzes.wording import Language


async def language(turn: Turn, language: Language | None = None) -> Reply:
    return await choose(turn, language) if language else language_card(turn.say)


COMMAND = Slash("language", language)


@on(Action.LANGUAGE)
async def choose(turn: Turn, language: Language) -> Reply:
    await turn.app.db.write(learners.set_language, turn.user_id, language)
    turn.app.profiles.changed(turn.user_id)
    return language_card(Speaker(language))
