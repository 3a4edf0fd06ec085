"""Posting a card to a lesson's channel, on a learner's behalf."""

import math
from collections.abc import Awaitable, Callable

import discord

from bot.chat import wording as text
from bot.chat.channels import find_channel, lessons_here
from bot.chat.delivery import NewMessage, Reply
from bot.chat.render import render_card
from bot.chat.turn import Refusal, Turn
from bot.ui import markdown as md
from bot.ui.cards import Block, Card

_Channel = discord.TextChannel | discord.ForumChannel
_LONGEST_TITLE = 100


def check_can_share(turn: Turn) -> None:
    """Refuse now, rather than after the learner has filled in a form."""
    _destination(turn)


async def share(
    turn: Turn,
    title: str,
    make_card: Callable[[], Awaitable[Card]],
    *afterwards: Block,
    here: bool = False,
) -> Reply:
    """Post in the lesson's channel or, with `here`, wherever the learner is in a server.

    `title` names the post in a forum. `afterwards` goes on the card that confirms a post elsewhere.
    """
    channel = _destination(turn, here=here)
    if not await _may_write(turn, channel):
        raise Refusal(text.NOT_ALLOWED)
    card = await make_card()
    turn.app.shares.spend(turn.user_id)
    if channel is None:
        return NewMessage(card, public=True)
    view, files = render_card(card)
    try:
        if isinstance(channel, discord.ForumChannel):
            name = md.head(" ".join(title.split()), _LONGEST_TITLE)
            where = (await channel.create_thread(name=name, view=view, files=files)).thread.mention
        else:
            await channel.send(view=view, files=files)
            where = channel.mention
    except discord.HTTPException:
        raise Refusal(text.BOT_REFUSED, channel=channel.mention) from None
    return Card([turn.say(text.POSTED, channel=where), *afterwards], "right")


def _destination(turn: Turn, *, here: bool = False) -> _Channel | None:
    """None means right here, where a plain reply needs no permission."""
    app, interaction = turn.app, turn.interaction
    if wait := app.shares.wait(turn.user_id):
        raise Refusal(text.TOO_MANY, minutes=math.ceil(wait / 60))
    if interaction.guild is None:
        named = interaction.client.get_channel(app.config.share_channel or 0)
        if not isinstance(named, _Channel):
            raise Refusal(text.NO_CHANNEL_FROM_DM)
        return named
    if here or lessons_here(turn.course, interaction):
        return None
    found = find_channel(interaction.guild, turn.course.lab_channel)
    if not isinstance(found, _Channel):
        raise Refusal(text.NO_CHANNEL, channel=turn.course.lab_channel)
    return found


async def _may_write(turn: Turn, channel: _Channel | None) -> bool:
    """The bot must not be a way into a channel that is closed to the learner."""
    member = turn.interaction.user
    if channel is None:
        here = turn.interaction.permissions
        in_thread = isinstance(turn.interaction.channel, discord.Thread)
        return here.send_messages_in_threads if in_thread else here.send_messages
    if not isinstance(member, discord.Member):
        try:
            member = await channel.guild.fetch_member(member.id)
        except discord.NotFound:
            return False
    return channel.permissions_for(member).send_messages
