"""How long rows are kept, as docs/privacy.md lists it, and deleting them afterwards."""

from sqlalchemy import Connection

from bot.store import tables
from bot.store.tables import DAY, inquiries

KEPT_DAYS = 90
KEPT_SECONDS = KEPT_DAYS * DAY
WORDS_KEPT_SECONDS = DAY  # for the text of a question put to /ask
POSTS_KEPT_SECONDS = DAY  # Discord's longest slow mode is six hours
UNSAVED_ANSWERS_KEPT_DAYS = 7

# The column that dates each table's rows, and for how many seconds they are kept.
_LIFETIMES = (
    (tables.runs.c.created_at, KEPT_SECONDS),
    (tables.rounds.c.created_at, KEPT_SECONDS),
    (tables.inquiries.c.created_at, KEPT_SECONDS),
    (tables.last_answers.c.shown_at, WORDS_KEPT_SECONDS),
    (tables.opened_answers.c.opened_at, KEPT_SECONDS),
    (tables.searches.c.asked_at, KEPT_SECONDS),
    (tables.sent_questions.c.sent_at, KEPT_SECONDS),
    (tables.posts.c.posted_at, POSTS_KEPT_SECONDS),
    (tables.unsaved_answers.c.typed_at, UNSAVED_ANSWERS_KEPT_DAYS * DAY),
)


def delete_expired(connection: Connection, now: int) -> None:
    for dated, seconds in _LIFETIMES:
        connection.execute(dated.table.delete().where(dated <= now - seconds))
    # An inquiry outlives the text of its question.
    stale = inquiries.c.created_at <= now - WORDS_KEPT_SECONDS
    worded = inquiries.c.question.is_not(None)
    connection.execute(inquiries.update().where(stale, worded).values(question=None))
