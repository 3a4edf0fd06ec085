"""Posting a learner's card to a lesson's channel."""

import math

import discord

from bot.chat import wording as text
from bot.chat.channels import find_channel, lessons_here
from bot.chat.render import render_card
from bot.chat.turn import Refusal, Turn
from bot.ui.cards import Card


def destination(turn: Turn) -> discord.TextChannel | None:
    """None means right here, where a plain reply needs no permission."""
    app, interaction = turn.app, turn.interaction
    if wait := app.shares.wait(turn.user_id):
        raise Refusal(text.TOO_MANY, minutes=math.ceil(wait / 60))
    if lessons_here(turn.course, interaction):
        return None
    name = app.course.lab_channel
    if interaction.guild is None:
        named = interaction.client.get_channel(app.config.share_channel or 0)
        if not isinstance(named, discord.TextChannel):
            raise Refusal(text.NO_CHANNEL_FROM_DM)
        return named
    found = find_channel(interaction.guild, name)
    if not isinstance(found, discord.TextChannel):
        raise Refusal(text.NO_CHANNEL, channel=name)
    return found


async def may_write(turn: Turn, channel: discord.TextChannel | None) -> bool:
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


async def post(channel: discord.TextChannel, card: Card) -> bool:
    try:
        await channel.send(view=render_card(card)[0])
    except discord.HTTPException:
        return False
    return True
