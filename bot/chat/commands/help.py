"""/help."""

from bot.cards.help import help_card
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn


async def show_help(turn: Turn) -> Reply:
    return help_card(turn.say, turn.is_teacher)


COMMAND = Slash("help", show_help)
