"""Where a post goes, and whether the bot and the person that it posts for may write there."""

from typing import NamedTuple

import discord

from bot.chat import wording as text
from bot.chat.channels import Postable, find_channel, lessons_here
from bot.chat.failures import FAILURES
from bot.chat.forums import lacks_tag
from bot.chat.turn import Refusal, Turn

Writable = Postable | discord.Thread


class Destination(NamedTuple):
    guild_id: int | None
    channel_id: int
    slow_mode: int  # the seconds that this person must leave between two posts
    channel: Writable | None  # None for the interaction's own channel, which needs no permission


async def destination_of(turn: Turn, channel_id: int | None = None) -> Destination:
    """The given channel or thread, or else the lesson's channel."""
    interaction = turn.interaction
    channel = await _channel_of(turn, channel_id)
    place = channel or interaction.channel
    allowed = await _permissions(turn, channel) if channel else interaction.permissions
    # The person's own permissions and slow mode apply, or the bot would be a way round them.
    guild_id = channel.guild.id if channel else interaction.guild_id
    if guild_id and not _may_write(place, allowed):
        raise Refusal(text.NOT_ALLOWED)
    exempt = turn.is_teacher or allowed.bypass_slowmode
    slow_mode = 0 if exempt else getattr(place, "slowmode_delay", 0)
    return Destination(guild_id, place.id if place else 0, slow_mode, channel)


def lesson_channel(guild: discord.Guild, name: str) -> Writable:
    found = find_channel(guild, name)
    if not isinstance(found, Postable):
        raise Refusal(text.NO_CHANNEL, channel=name)
    return _open_to_the_bot(found)


async def _channel_of(turn: Turn, channel_id: int | None) -> Writable | None:
    interaction, client = turn.interaction, turn.interaction.client
    if channel_id == interaction.channel_id:
        return None
    if channel_id and (named := await _if_it_still_exists(client, channel_id)):
        return _open_to_the_bot(named)
    if lessons_here(turn.course, interaction):
        return None
    if interaction.guild is not None:
        return lesson_channel(interaction.guild, turn.course.lab_channel)
    for_dms = client.get_channel(turn.app.config.share_channel or 0)
    if not isinstance(for_dms, Postable):
        raise Refusal(text.NO_CHANNEL_FROM_DM)
    return _open_to_the_bot(for_dms)


async def _if_it_still_exists(client: discord.Client, channel_id: int) -> Writable | None:
    """The channel, or None if it is gone. It is fetched if not cached, like an archived thread."""
    try:
        found = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.NotFound:
        return None
    except discord.Forbidden:
        raise Refusal(text.BOT_REFUSED, channel=f"<#{channel_id}>") from None
    except FAILURES:
        raise Refusal(text.DISCORD_SILENT) from None
    return found if isinstance(found, Writable) else None


def _open_to_the_bot(channel: Writable) -> Writable:
    """The channel, or a refusal if the bot cannot post there. This saves a failed request."""
    if not _may_write(channel, channel.permissions_for(channel.guild.me)):
        raise Refusal(text.BOT_REFUSED, channel=channel.mention)
    if lacks_tag(channel):
        raise Refusal(text.NO_TAG, channel=channel.mention)
    return channel


async def _permissions(turn: Turn, channel: Writable) -> discord.Permissions:
    member = turn.interaction.user
    if not isinstance(member, discord.Member):  # in a DM
        try:
            member = await channel.guild.fetch_member(member.id)
        except discord.NotFound:
            return discord.Permissions.none()
        except FAILURES:
            raise Refusal(text.MEMBERSHIP_UNKNOWN) from None
    return channel.permissions_for(member)


def _may_write(channel: object, allowed: discord.Permissions) -> bool:
    if isinstance(channel, discord.Thread):
        return allowed.send_messages_in_threads and (allowed.manage_threads or not channel.locked)
    return allowed.send_messages
