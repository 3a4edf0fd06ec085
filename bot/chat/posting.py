"""Posting a card in a channel for someone. Every feature does it through `post`."""

import hashlib
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import discord

from bot.chat import forums, retries
from bot.chat import wording as text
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
    to, app = await destination_of(turn), turn.app
    _check_rate(turn)
    last_post = turn.user_id, to.channel_id, to.slow_mode, app.now()
    if wait := await app.db.read(posts.seconds_to_wait, *last_post):
        raise _slow_mode(to, wait)


async def post(
    turn: Turn, card: Card, title: str, *, channel_id: int | None = None, notify: int | None = None
) -> Place:
    """Post in the lesson's channel, or in `channel_id`. Raises a `Refusal` that names the cause.

    The card must name the person that it is posted for. `title` is for a forum. Only the mention
    of `notify` notifies anyone. The handler still has to reply, usually with `confirmation`.
    """
    app, to = turn.app, await destination_of(turn, channel_id)
    record = posts.Post(turn.user_id, to.channel_id, _digest(card))
    if obstacle := await app.db.write(posts.claim, record, to.slow_mode, app.now()):
        if obstacle.is_repeat:
            raise Refusal(text.ALREADY_POSTED)
        raise _slow_mode(to, obstacle.seconds_to_wait)
    try:
        # Nothing is awaited between checking and spending, so simultaneous presses all count.
        _check_rate(turn)
        if not turn.is_teacher:
            app.shares.spend(turn.user_id)
        message = await _send(turn, to, card, title, notify)
    except Exception:
        await app.db.write(posts.release, record)
        raise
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
        raise _explained(error, to) from None


def _explained(error: Exception, to: Destination) -> Refusal:
    # The error's own message is not logged: it can quote the learner, or the interaction's token.
    if not isinstance(error, discord.HTTPException) or error.status >= 500:
        log.warning("Discord did not confirm a post in %d: %s", to.channel_id, type(error).__name__)
        return Unconfirmed(to)
    code = error.code or error.status
    log.warning("Discord refused a post in %d, with error %d", to.channel_id, code)
    otherwise = text.BOT_REFUSED if error.status == 403 else text.POST_REFUSED
    return Refusal(_CAUSES.get(code, otherwise), channel=f"<#{to.channel_id}>", code=str(code))


def _check_rate(turn: Turn) -> None:
    if not turn.is_teacher and (wait := turn.app.shares.wait(turn.user_id)):
        raise Refusal(text.TOO_MANY, minutes=math.ceil(wait / 60))


def _slow_mode(to: Destination, wait: int) -> Refusal:
    return Refusal(text.SLOW_MODE, channel=f"<#{to.channel_id}>", minutes=math.ceil(wait / 60))


def _mentioning(user_id: int | None) -> discord.AllowedMentions:
    users = [discord.Object(user_id)] if user_id else False
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def _digest(card: Card) -> str:
    """A hash of the card without its buttons, whose ids can differ between two copies."""
    shown = [it for it in card.blocks if isinstance(it, str | Picture | Attachment)]
    return hashlib.sha256(repr(shown).encode()).hexdigest()
