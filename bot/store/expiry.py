"""Deleting the rows that have been kept for as long as the privacy page allows."""

from sqlalchemy import Connection

from bot.store import asking, posts, rounds, runs, sent_questions


def delete_expired(connection: Connection, now: int) -> None:
    runs.delete_expired(connection, now)
    rounds.delete_expired(connection, now)
    asking.delete_expired(connection, now)
    sent_questions.delete_expired(connection, now)
    posts.delete_expired(connection, now)
