"""Looking for one of the bot's cards in a channel, which needs no privileged intent."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

import discord

from bot.chat import forums
from bot.chat.destinations import Destination
from bot.ui.cards import Card

_LATEST_MESSAGES = 100  # what one request gives


class Unreadable(Exception):
    """The bot may not read the channel's history. Discord would report it as empty."""


async def find_card(
    interaction: discord.Interaction, to: Destination, card: Card, title: str
) -> discord.Message | None:
    """The card's message, if it is among the channel's latest or starts an open forum post."""
    channel = to.channel or interaction.channel
    allowed = interaction.app_permissions
    if to.channel:
        allowed = to.channel.permissions_for(to.channel.guild.me)
    if not (allowed.view_channel and allowed.read_message_history):
        raise Unreadable
    if isinstance(channel, discord.ForumChannel):
        messages = _first_messages(channel, forums.post_name(title))
    else:
        assert isinstance(channel, discord.abc.Messageable)
        messages = channel.history(limit=_LATEST_MESSAGES)
    wanted = _words(it for it in card.blocks if isinstance(it, str))
    async for message in messages:
        if message.author == interaction.client.user and _words(texts_of(message)) == wanted:
            return message
    return None


def texts_of(message: discord.Message | discord.MessageSnapshot) -> list[str]:
    """The text blocks of the card that a message shows."""
    cards = [it for it in message.components if isinstance(it, discord.Container)]
    return [b.content for it in cards for b in it.children if isinstance(b, discord.TextDisplay)]


async def _first_messages(forum: discord.ForumChannel, name: str) -> AsyncIterator[discord.Message]:
    for thread in await forum.guild.active_threads():
        if thread.parent_id == forum.id and thread.name == name:
            with suppress(discord.NotFound):  # a post outlives its first message
                yield await thread.fetch_message(thread.id)


def _words(texts: Iterable[str]) -> list[str]:
    """Texts are compared by their words, as Discord may trim their spaces."""
    return " ".join(texts).split()
