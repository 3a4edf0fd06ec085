"""Ignoring the second tap of a double tap, which lands on the card that the first brought up.

The bot remembers that card's buttons for a moment, and ignores a tap on any of them. Nothing is
stored, so at worst a restart lets a tap through.
"""

from contextlib import suppress

from bot.chat.delivery import NewMessage, Reply
from bot.chat.failures import FAILURES
from bot.chat.turn import Turn
from bot.ui.cards import Card, Row


def buttons_to_guard(reply: Reply) -> set[str]:
    card = reply.content if isinstance(reply, NewMessage) else reply
    if not isinstance(card, Card) or not card.ignores_double_tap:
        return set()
    return {button.id for row in card.blocks if isinstance(row, Row) for button in row.buttons}


def guard(turn: Turn, button_ids: set[str]) -> None:
    """Ignore taps on these buttons for a moment, counted from now."""
    if button_ids:
        turn.app.buttons_just_shown.put(turn.user_id, button_ids)


async def ignored(turn: Turn, custom_id: str) -> bool:
    """Whether the tap came too soon to be deliberate. If so, it is only acknowledged."""
    if custom_id not in (turn.app.buttons_just_shown.get(turn.user_id) or ()):
        return False
    with suppress(*FAILURES):
        await turn.interaction.response.defer()
    return True
