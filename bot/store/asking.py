"""What /ask keeps: a question behind its card's buttons, and the last answer shown."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from sqlalchemy import Connection, select

from bot.store.expiry import KEPT_SECONDS, WORDS_KEPT_SECONDS
from bot.store.tables import inquiries, last_answers
from quizzes.faq.number_lists import NumberList


@dataclass(frozen=True)
class Inquiry:
    """One question, typed or picked among the channel's messages. Id 0 stands for no question."""

    id: int = 0
    question: str | None = None
    message_id: int | None = None
    settings: Mapping[str, float] = field(default_factory=dict)  # the settings that it mentions
    nearest: Sequence[str] = ()  # the best answers' ids
    sent: bool = False
    numbers: NumberList | None = None
    parts: Sequence[str] = ()  # if it holds several questions, an answer's id for each
    asker_id: int | None = None  # who asked, if the question is someone's message

    def is_answered_by(self, answer_id: str) -> bool:
        """Whether the search proposed this answer, rather than the learner browsing to it."""
        return answer_id in self.nearest or answer_id in self.parts


def save_inquiry(connection: Connection, learner_id: int, inquiry: Inquiry, now: int) -> None:
    row = asdict(inquiry) | {"learner_id": learner_id, "created_at": now}
    connection.execute(inquiries.insert(), row)


def find_inquiry(connection: Connection, learner_id: int, inquiry_id: int, now: int) -> Inquiry:
    """The inquiry, or an empty one if it has expired.

    Anyone but its author, as on a public post, gets only its settings and numbers.
    """
    fresh = inquiries.c.created_at > now - KEPT_SECONDS
    row = connection.execute(select(inquiries).where(inquiries.c.id == inquiry_id, fresh)).first()
    if row is None:
        return Inquiry()
    numbers = NumberList(*row.numbers) if row.numbers else None
    if row.learner_id != learner_id:
        return Inquiry(row.id, settings=row.settings, numbers=numbers)
    question = row.question if row.created_at > now - WORDS_KEPT_SECONDS else None
    stored = row.message_id, row.settings, row.nearest, row.sent
    return Inquiry(row.id, question, *stored, numbers, row.parts or (), row.asker_id)


def note_shown(
    connection: Connection, learner_id: int, answer_id: str, inquiry_id: int, now: int
) -> None:
    """Remember the answer just shown, which the learner's next question may follow up."""
    connection.execute(last_answers.delete().filter_by(learner_id=learner_id))
    row = {"learner_id": learner_id, "answer": answer_id, "inquiry_id": inquiry_id}
    connection.execute(last_answers.insert(), row | {"shown_at": now})


def last_shown(connection: Connection, learner_id: int, now: int) -> tuple[str, Inquiry] | None:
    """The id of the learner's last answer and its inquiry, unless that was over a day ago."""
    fresh = last_answers.c.shown_at > now - WORDS_KEPT_SECONDS
    query = select(last_answers).filter_by(learner_id=learner_id).where(fresh)
    if (row := connection.execute(query).first()) is None:
        return None
    return row.answer, find_inquiry(connection, learner_id, row.inquiry_id, now)


def note_sent(connection: Connection, learner_id: int, inquiry_id: int) -> None:
    inquiry = inquiries.update().filter_by(id=inquiry_id, learner_id=learner_id)
    connection.execute(inquiry.values(sent=True))
