"""Each person's posts of the last day, kept to refuse repeats and to apply slow mode."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.store.expiry import POSTS_KEPT_SECONDS
from bot.store.tables import posts


class Post(NamedTuple):
    learner_id: int
    channel_id: int
    digest: str  # a hash of what the card shows


def seconds_to_wait(
    connection: Connection, learner_id: int, channel_id: int, slow_mode: int, now: int
) -> int:
    latest = connection.scalar(
        select(func.max(posts.c.posted_at))
        .filter_by(learner_id=learner_id, channel_id=channel_id, confirmed=True)
        .where(posts.c.posted_at <= now)  # the clock may have been set back
    )
    return max(0, latest + slow_mode - now) if latest else 0


def was_confirmed(connection: Connection, post: Post, now: int) -> bool | None:
    """Whether Discord confirmed the last attempt at this post, or None if there was none."""
    same = select(posts.c.confirmed).filter_by(**post._asdict())
    return connection.scalars(same.where(posts.c.posted_at > now - POSTS_KEPT_SECONDS)).first()


def note(connection: Connection, post: Post, now: int, *, confirmed: bool) -> None:
    connection.execute(posts.delete().filter_by(**post._asdict()))
    connection.execute(posts.insert(), post._asdict() | {"posted_at": now, "confirmed": confirmed})
