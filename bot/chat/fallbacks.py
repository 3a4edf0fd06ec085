"""Falling back to simpler replies, so that the learner gets one whatever Discord refuses."""

import logging
import math
from collections.abc import Awaitable, Iterator

import discord

from bot.chat import wording as text
from bot.chat.delivery import Delivery, NewMessage, Reply
from bot.chat.failures import HARMFUL_LINK, UNKNOWN_MESSAGE, refuses_content
from bot.chat.turn import Turn
from bot.ui import markdown as md
from bot.ui.cards import Attachment, Card, Form, Picture, notice

log = logging.getLogger(__name__)

_MEGABYTE = 2**20


async def deliver(turn: Turn, delivery: Delivery, reply: Reply) -> None:
    """Send the reply. If Discord refuses every version of it, a notice is sent instead."""
    why = text.NOT_SHOWN
    for attempt in _attempts(turn, delivery, _within_upload_limit(turn, reply)):
        try:
            await attempt
            return
        except discord.HTTPException as error:
            if not refuses_content(error):
                raise
            log.warning("Discord would not show a card: %s", error)
            if error.code == HARMFUL_LINK:  # every attempt would hold the same link
                why = text.LINK_BLOCKED
                break
    await _send(delivery, NewMessage(notice(turn.say(why))))


def _attempts(turn: Turn, delivery: Delivery, reply: Reply) -> Iterator[Awaitable[None]]:
    """The ways to show a reply, best first. Each is made only once the one before has failed."""
    yield _send(delivery, reply)
    if isinstance(reply, Form):
        return
    card = _card_of(reply)
    # Discord can refuse a file in an edit, and take the same file in a new message.
    if any(isinstance(it, Picture | Attachment) for it in card.blocks) and delivery.is_edit(reply):
        yield delivery.send_separately(reply)
    if any(isinstance(it, Picture) for it in card.blocks):
        note = md.small(turn.say(text.NO_PICTURE))
        bare = Card([note if isinstance(it, Picture) else it for it in card.blocks], card.tone)
        yield _send(delivery, bare if isinstance(reply, Card) else reply._replace(content=bare))


async def _send(delivery: Delivery, reply: Reply) -> None:
    """If the message that the reply would edit has been deleted, the reply goes in a new one."""
    try:
        await delivery.send(reply)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE or isinstance(reply, Form):
            raise
        await delivery.send_separately(NewMessage(reply) if isinstance(reply, Card) else reply)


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
