"""Each person's posts of the last day, kept to refuse repeats and to apply slow mode."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.store.tables import DAY, posts

_KEPT_SECONDS = DAY  # Discord's longest slow mode is six hours


class Post(NamedTuple):
    learner_id: int
    channel_id: int
    digest: str  # a hash of what the card shows


class Obstacle(NamedTuple):
    is_repeat: bool = False
    seconds_to_wait: int = 0


def seconds_to_wait(
    connection: Connection, learner_id: int, channel_id: int, slow_mode: int, now: int
) -> int:
    latest = connection.scalar(
        select(func.max(posts.c.posted_at))
        .where(posts.c.learner_id == learner_id, posts.c.channel_id == channel_id)
        .where(posts.c.posted_at <= now)  # the clock may have been set back
    )
    return max(0, latest + slow_mode - now) if latest else 0


def claim(connection: Connection, post: Post, slow_mode: int, now: int) -> Obstacle | None:
    """Record a post before it is sent, or return what forbids it. This also stops a double tap."""
    same = select(posts).filter_by(**post._asdict()).where(posts.c.posted_at > now - _KEPT_SECONDS)
    if connection.execute(same).first():
        return Obstacle(is_repeat=True)
    if wait := seconds_to_wait(connection, post.learner_id, post.channel_id, slow_mode, now):
        return Obstacle(seconds_to_wait=wait)
    release(connection, post)
    connection.execute(posts.insert(), post._asdict() | {"posted_at": now})
    return None


def release(connection: Connection, post: Post) -> None:
    connection.execute(posts.delete().filter_by(**post._asdict()))


def delete_expired(connection: Connection, now: int) -> None:
    connection.execute(posts.delete().where(posts.c.posted_at <= now - _KEPT_SECONDS))
