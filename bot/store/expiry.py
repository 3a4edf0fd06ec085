"""Deleting the rows that have been kept for as long as the privacy page allows."""

from sqlalchemy import Connection

from bot.store import ask_usage, asking, posts, rounds, runs, sent_questions, unsaved_answers


def delete_expired(connection: Connection, now: int) -> None:
    for store in (runs, rounds, asking, ask_usage, sent_questions, posts, unsaved_answers):
        store.delete_expired(connection, now)
