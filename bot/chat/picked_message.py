"""Reading a message that was picked from the Apps menu: who asked what, in reply to what."""

import re
from typing import NamedTuple

import discord

from bot.chat.channel_history import texts_of
from bot.chat.turn import Turn
from bot.store import sent_questions
from bot.ui import markdown as md

# The first block of a card that relays a question: a heading with the asker, then their words.
_RELAYED = re.compile(r"\*\*<@(\d+)> [^\n]*:\*\*\n(?:> )?(.+)", re.DOTALL)


class PickedMessage(NamedTuple):
    id: int
    author_id: int | None  # who asked, even if the bot relayed it; None for any other bot message
    text: str  # empty where Discord withholds it
    title: str = ""  # the title of the forum post that this message starts
    replies_to: "PickedMessage | None" = None  # the referenced message, or else the forum post

    @property
    def whole_text(self) -> str:
        return md.lines(self.title, self.text)


async def read_picked(turn: Turn, message: discord.Message) -> PickedMessage:
    referenced = message.reference.resolved if message.reference else None
    thread = turn.interaction.channel
    if isinstance(referenced, discord.Message) and not message.message_snapshots:
        replies_to = _read(turn, referenced)
    elif isinstance(thread, discord.Thread) and thread.id != message.id:
        replies_to = await _start_of(turn, thread)
    else:
        replies_to = None
    return _read(turn, message)._replace(replies_to=replies_to)


def _read(turn: Turn, message: discord.Message) -> PickedMessage:
    # A forward has no text of its own. Whoever forwarded it is the one who is asking.
    source = message.message_snapshots[0] if message.message_snapshots else message
    blocks = texts_of(source)
    relayed = _RELAYED.fullmatch(blocks[0]) if blocks else None
    text = source.content or md.unescaped(relayed[2] if relayed else "\n".join(blocks))
    if not message.author.bot:
        place = turn.interaction.channel
        title = place.name if isinstance(place, discord.Thread) and place.id == message.id else ""
        return PickedMessage(message.id, message.author.id, text, title)
    is_ours = message.author == turn.interaction.client.user
    return PickedMessage(message.id, int(relayed[1]) if relayed and is_ours else None, text)


async def _start_of(turn: Turn, thread: discord.Thread) -> PickedMessage:
    """A thread's first message. Discord withholds a person's text, so only the title is known."""
    app, guild_id = turn.app, thread.guild.id
    if sent := await app.db.read(sent_questions.posted_as, guild_id, thread.id, app.now()):
        return PickedMessage(thread.id, sent.learner_id, sent.question)
    is_the_bots = thread.owner_id == thread.guild.me.id
    return PickedMessage(thread.id, None if is_the_bots else thread.owner_id, "", thread.name)
