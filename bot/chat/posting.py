"""Posting a card as the bot, in a text channel or a forum."""

import re

import discord

from bot.chat.render import render_card
from bot.ui.cards import Card
from quizzes.characters import cut_to_fit

Postable = discord.TextChannel | discord.ForumChannel

_LONGEST_TITLE = 100
_SUITS_A_QUESTION = re.compile("question|aide|help", re.IGNORECASE)


async def post(channel: Postable, title: str, card: Card) -> discord.Message:
    """`title` names the post in a forum."""
    view, files = render_card(card)
    if isinstance(channel, discord.TextChannel):
        return await channel.send(view=view, files=files)
    name = cut_to_fit(" ".join(title.split()), _LONGEST_TITLE)
    tags = _open_tags(channel)[:1] if channel.flags.require_tag else []
    created = await channel.create_thread(
        name=name or "MiniLab", view=view, files=files, applied_tags=tags
    )
    return created.message


def lacks_tag(channel: Postable) -> bool:
    """Whether it is a forum that requires a tag, and has none that the bot may apply."""
    if isinstance(channel, discord.ForumChannel):
        return channel.flags.require_tag and not _open_tags(channel)
    return False


def _open_tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """The most fitting first."""
    tags = [tag for tag in forum.available_tags if not tag.moderated]
    return sorted(tags, key=lambda tag: not _SUITS_A_QUESTION.search(tag.name))
