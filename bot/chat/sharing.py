"""Posting a card to a lesson's channel, on a learner's behalf."""

import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import discord

from bot.chat import wording as text
from bot.chat.channels import find_channel, lessons_here
from bot.chat.delivery import NewMessage, Reply
from bot.chat.failures import FAILURES, HARMFUL_LINK, refuses_content
from bot.chat.posting import Postable, lacks_tag, post
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.ui.cards import Block, Card

log = logging.getLogger(__name__)


def check_can_share(turn: Turn) -> None:
    """Refuse now, rather than after the learner has filled in a form."""
    _destination(turn)


async def share(
    turn: Turn,
    title: str,
    make_card: Callable[[], Awaitable[Card]],
    *afterwards: Block,
    here: bool = False,
    posted: Callable[[int], Awaitable[None]] | None = None,
) -> Reply:
    """Post in the lesson's channel or, with `here`, wherever the learner is.

    `title` names the post in a forum. `afterwards` goes on the card that confirms a post elsewhere.
    `posted` is given the id of the server that the card goes to, if any, unless it is refused.
    """
    with _once(turn):
        channel = _destination(turn, here=here)
        if not await _may_write(turn, channel):
            raise Refusal(text.NOT_ALLOWED)
        card = await make_card()
        turn.app.shares.spend(turn.user_id)
        reply: Reply = NewMessage(card, public=True)
        if channel is not None:
            where = (await _post(channel, title, card)).channel
            reply = Card([turn.say(text.POSTED, channel=f"<#{where.id}>"), *afterwards], "right")
    guild_id = channel.guild.id if channel else turn.interaction.guild_id

    async def settle(shown: bool) -> None:
        if not shown:
            turn.app.last_shares.forget(turn.user_id)
        elif posted and guild_id:
            try:
                await posted(guild_id)
            except StoreError as error:
                log.error("%s", error)  # the post is there, and trying again would repeat it

    if channel is None:  # the reply is the post, and Discord may yet refuse it
        turn.after_reply = settle
    else:
        await settle(True)
    return reply


@contextmanager
def _once(turn: Turn) -> Iterator[None]:
    """Refuses the second half of a double tap, while the first is posting or just after."""
    data: Any = turn.interaction.data
    source = turn.message_id or turn.interaction.id  # without a card, there is no second tap
    tap, last = (source, data.get("custom_id"), *turn.chosen), turn.app.last_shares
    if last.get(turn.user_id) == tap:
        raise Refusal(text.ALREADY_POSTED)
    last.put(turn.user_id, tap)
    try:
        yield
    except Exception:
        last.forget(turn.user_id)
        raise


async def _post(channel: Postable, title: str, card: Card) -> discord.Message:
    try:
        return await post(channel, title, card)
    except FAILURES as error:
        if not (isinstance(error, discord.HTTPException) and refuses_content(error)):
            raise Refusal(text.NOT_POSTED, channel=channel.mention) from None
        why = text.LINK_BLOCKED if error.code == HARMFUL_LINK else text.BOT_REFUSED
        raise Refusal(why, channel=channel.mention) from None


def _destination(turn: Turn, *, here: bool = False) -> Postable | None:
    """None means right here, where a plain reply needs no permission."""
    app, interaction = turn.app, turn.interaction
    if wait := app.shares.wait(turn.user_id):
        raise Refusal(text.TOO_MANY, minutes=math.ceil(wait / 60))
    if here or lessons_here(turn.course, interaction):
        return None
    if interaction.guild is not None:
        return lesson_channel(interaction.guild, turn.course.lab_channel)
    named = interaction.client.get_channel(app.config.share_channel or 0)
    if not isinstance(named, Postable):
        raise Refusal(text.NO_CHANNEL_FROM_DM)
    return _open_to_the_bot(named)


def lesson_channel(guild: discord.Guild, name: str) -> Postable:
    found = find_channel(guild, name)
    if not isinstance(found, Postable):
        raise Refusal(text.NO_CHANNEL, channel=name)
    return _open_to_the_bot(found)


def _open_to_the_bot(channel: Postable) -> Postable:
    """Known refusals cost no request. Of a hidden channel, nobody's permissions are known."""
    if not channel.permissions_for(channel.guild.me).send_messages:
        raise Refusal(text.BOT_REFUSED, channel=channel.mention)
    if lacks_tag(channel):
        raise Refusal(text.NO_TAG, channel=channel.mention)
    return channel


async def _may_write(turn: Turn, channel: Postable | None) -> bool:
    """The bot must not be a way into a channel that is closed to the learner."""
    member = turn.interaction.user
    if channel is None:
        here = turn.interaction.permissions
        if isinstance(turn.interaction.channel, discord.Thread):
            return here.send_messages_in_threads
        return here.send_messages or turn.interaction.guild_id is None
    if not isinstance(member, discord.Member):
        try:
            member = await channel.guild.fetch_member(member.id)
        except discord.NotFound:
            return False
    return channel.permissions_for(member).send_messages
