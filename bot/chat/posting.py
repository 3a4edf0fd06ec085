"""Posting a card in a channel for someone. Every feature does it through `post`."""

import asyncio
import hashlib
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import discord

from bot.chat import forums, retries
from bot.chat import wording as text
from bot.chat.channel_history import Unreadable, find_card
from bot.chat.delivery import as_message
from bot.chat.destinations import Destination, Writable, destination_of
from bot.chat.failures import FAILURES, HARMFUL_LINK
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.store import posts
from bot.ui.cards import Attachment, Block, Card, Picture

log = logging.getLogger(__name__)

_CAUSES = {  # by Discord's error code
    20031: text.TITLE_REFUSED,
    40067: text.NO_TAG,
    160006: text.TOO_MANY_THREADS,
    200000: text.MODERATED,
    200001: text.MODERATED,
    HARMFUL_LINK: text.LINK_BLOCKED,
}


class Place(NamedTuple):
    """Where a message is."""

    guild_id: int | None
    channel_id: int
    message_id: int

    @property
    def url(self) -> str:
        guild = self.guild_id or "@me"
        return f"https://discord.com/channels/{guild}/{self.channel_id}/{self.message_id}"


class Unconfirmed(Refusal):
    """Discord neither confirmed nor refused the post, so it may be there."""

    def __init__(self, destination: Destination) -> None:
        super().__init__(text.NOT_POSTED, channel=f"<#{destination.channel_id}>")
        self.guild_id = destination.guild_id


async def check_can_post(turn: Turn) -> None:
    """Refuse now if a post would be refused, rather than after the learner fills in a form."""
    await _check_limits(turn, await destination_of(turn))


async def post(
    turn: Turn, card: Card, title: str, *, channel_id: int | None = None, notify: int | None = None
) -> Place:
    """Post in the lesson's channel, or in `channel_id`. Raises a `Refusal` that names the cause.

    The card must name the person that it is posted for. `title` is for a forum. Only the mention
    of `notify` notifies anyone. The handler still has to reply, usually with `confirmation`.
    """
    app, to = turn.app, await destination_of(turn, channel_id)
    record = posts.Post(turn.user_id, to.channel_id, _digest(card))
    # A person's posts go one at a time, so a double tap or a burst sees those before it.
    async with app.posting.setdefault(turn.user_id, asyncio.Lock()):
        if (message := await _earlier_attempt(turn, to, record, card, title)) is None:
            await _check_limits(turn, to)
            if not turn.is_teacher:
                app.shares.spend(turn.user_id)
            await app.db.write(posts.note, record, app.now(), confirmed=False)
            message = await _send(turn, to, card, title, notify)
        with logging_store_errors():
            await app.db.write(posts.note, record, app.now(), confirmed=True)
    return Place(to.guild_id, message.channel.id, message.id)


def confirmation(turn: Turn, place: Place, *afterwards: Block) -> Card:
    """The card that replaces the clicked one, to show that the post has been made."""
    return Card([turn.say(text.POSTED, channel=f"<#{place.channel_id}>"), *afterwards], "right")


@contextmanager
def logging_store_errors() -> Iterator[None]:
    """Log a failed write after a post. Showing the error would make the learner post again."""
    try:
        yield
    except StoreError as error:
        log.error("%s", error)


async def send_as_the_bot(
    channel: Writable, card: Card, title: str, notify: int | None = None
) -> discord.Message:
    message: dict[str, Any] = as_message(card) | {"allowed_mentions": _mentioning(notify)}
    if not isinstance(channel, discord.ForumChannel):
        return await channel.send(**message)
    with retries.forbidden():
        return await forums.start_post(channel, title, **message)


async def _earlier_attempt(
    turn: Turn, to: Destination, record: posts.Post, card: Card, title: str
) -> discord.Message | None:
    """The message of an attempt that went through unconfirmed. A plain repeat is refused.

    The channel decides, since a recorded post may have been deleted, or never sent.
    """
    confirmed = await turn.app.db.read(posts.was_confirmed, record, turn.app.now())
    if confirmed is None:
        return None
    try:
        message = await find_card(turn.interaction, to, card, title)
    except (Unreadable, discord.Forbidden):
        if confirmed:
            raise Refusal(text.POSTED_EARLIER) from None
        return None
    except FAILURES:
        raise Refusal(text.DISCORD_SILENT) from None
    if message and confirmed:
        raise Refusal(text.ALREADY_POSTED)
    return message


async def _check_limits(turn: Turn, to: Destination) -> None:
    app = turn.app
    last_post = turn.user_id, to.channel_id, to.slow_mode, app.now()
    if wait := await app.db.read(posts.seconds_to_wait, *last_post):
        raise Refusal(text.SLOW_MODE, channel=f"<#{to.channel_id}>", minutes=math.ceil(wait / 60))
    if not turn.is_teacher and (seconds := app.shares.wait(turn.user_id)):
        raise Refusal(text.TOO_MANY, minutes=math.ceil(seconds / 60))


async def _send(
    turn: Turn, to: Destination, card: Card, title: str, notify: int | None
) -> discord.Message:
    assert turn.delivery is not None
    if isinstance(to.channel, discord.ForumChannel):
        notify = notify or turn.user_id  # being mentioned in a forum post makes them follow it
    try:
        if to.channel is None:
            return await turn.delivery.post_publicly(card, _mentioning(notify))
        return await send_as_the_bot(to.channel, card, title, notify)
    except FAILURES as error:
        refusal = _explained(error, to)
    if isinstance(refusal, Unconfirmed):
        with suppress(Unreadable, *FAILURES):
            if message := await find_card(turn.interaction, to, card, title):
                return message
    raise refusal


def _explained(error: Exception, to: Destination) -> Refusal:
    # The error's own message is not logged: it can quote the learner, or the interaction's token.
    if not isinstance(error, discord.HTTPException) or error.status >= 500:
        log.warning("Discord did not confirm a post in %d: %s", to.channel_id, type(error).__name__)
        return Unconfirmed(to)
    code = error.code or error.status
    log.warning("Discord refused a post in %d, with error %d", to.channel_id, code)
    otherwise = text.BOT_REFUSED if error.status == 403 else text.POST_REFUSED
    return Refusal(_CAUSES.get(code, otherwise), channel=f"<#{to.channel_id}>", code=str(code))


def _mentioning(user_id: int | None) -> discord.AllowedMentions:
    users = [discord.Object(user_id)] if user_id else False
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def _digest(card: Card) -> str:
    """A hash of the card without its buttons, whose ids can differ between two copies."""
    shown = [it for it in card.blocks if isinstance(it, str | Picture | Attachment)]
    return hashlib.sha256(repr(shown).encode()).hexdigest()
