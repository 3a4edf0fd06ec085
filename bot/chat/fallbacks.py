"""Whatever Discord refuses to show, the learner gets a reply."""

import logging
import math
from collections.abc import Iterator

import discord

from bot.chat import wording as text
from bot.chat.delivery import Delivery, NewMessage, Reply
from bot.chat.failures import HARMFUL_LINK, UNKNOWN_MESSAGE, refuses_content
from bot.chat.turn import Turn
from bot.ui import markdown as md
from bot.ui.cards import Attachment, Card, Form, Picture, notice

log = logging.getLogger(__name__)

_MEGABYTE = 2**20


async def deliver(turn: Turn, delivery: Delivery, reply: Reply) -> bool:
    """False if Discord refused the reply, and a notice went in its place."""
    reply = _within_upload_limit(turn, reply)
    try:
        await _send_somewhere(delivery, reply)
        return True
    except discord.HTTPException as error:
        refusal = _logged(error)
    for simpler, apart in _other_ways(turn, delivery, reply):
        if refusal.code == HARMFUL_LINK:
            break
        try:
            await _send_somewhere(delivery, simpler, apart=apart)
            return True
        except discord.HTTPException as error:
            refusal = _logged(error)
    why = text.LINK_BLOCKED if refusal.code == HARMFUL_LINK else text.NOT_SHOWN
    await _send_somewhere(delivery, NewMessage(notice(turn.say(why))))
    return False


async def _send_somewhere(delivery: Delivery, reply: Reply, *, apart: bool = False) -> None:
    """If the message that it would replace has been deleted, it goes in a new one."""
    try:
        await delivery.send(reply, apart=apart)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        await delivery.send(NewMessage(reply) if isinstance(reply, Card) else reply, apart=True)


def _logged(error: discord.HTTPException) -> discord.HTTPException:
    """Raises it again, unless it is the content that was refused."""
    if not refuses_content(error):
        raise error
    log.warning("Discord would not show a card: %s", error)
    return error


def _other_ways(turn: Turn, delivery: Delivery, reply: Reply) -> Iterator[tuple[Reply, bool]]:
    """Each reply to try next, and whether to send it as a message of its own."""
    card = _card_of(reply)
    if any(isinstance(it, Picture | Attachment) for it in card.blocks) and delivery.edits(reply):
        yield reply, True
    if any(isinstance(it, Picture) for it in card.blocks):
        note = md.small(turn.say(text.NO_PICTURE))
        bare = Card([note if isinstance(it, Picture) else it for it in card.blocks], card.tone)
        yield reply._replace(content=bare) if isinstance(reply, NewMessage) else bare, False


def _within_upload_limit(turn: Turn, reply: Reply) -> Reply:
    sizes = [len(it.data) for it in _card_of(reply).blocks if isinstance(it, Attachment)]
    size, limit = max(sizes, default=0), turn.interaction.filesize_limit
    if size <= limit:
        return reply
    refusal = turn.say(text.TOO_LARGE, size=math.ceil(size / _MEGABYTE), limit=limit // _MEGABYTE)
    return NewMessage(notice(refusal))


def _card_of(reply: Reply) -> Card:
    content = reply.content if isinstance(reply, NewMessage) else reply
    return Card([]) if isinstance(content, Form | str) else content
