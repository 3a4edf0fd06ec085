"""Live voting rounds. Individual votes are kept only while the round is open."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.store.tables import random_id, rounds, votes
from quizzes.live import Subject

_ROUNDS_REMEMBERED = 100


class Round(NamedTuple):
    id: int
    subject: Subject
    tally: dict[int, int] | None = None  # votes by choice, once closed
    followed: bool = False  # whether another round has been started from it


def start_round(
    connection: Connection, channel_id: int, subject: Subject, now: int, after: int | None = None
) -> Round | None:
    """Open a round. None if the round `after` already has a successor, as on a double tap."""
    claim = rounds.update().filter_by(id=after, followed=False).values(followed=True)
    if after is not None and not connection.execute(claim).rowcount:
        return None
    started = Round(random_id(), subject)
    stored = subject.model_dump(mode="json", exclude_defaults=True)
    row = {"id": started.id, "channel_id": channel_id, "subject": stored, "created_at": now}
    connection.execute(rounds.insert(), row | {"followed": False})
    return started


def find_round(connection: Connection, round_id: int, channel_id: int) -> Round | None:
    row = connection.execute(select(rounds).filter_by(id=round_id, channel_id=channel_id)).first()
    if row is None:
        return None
    tally = None if row.tally is None else dict(row.tally)
    return Round(row.id, Subject.from_stored(row.subject), tally, row.followed)


def vote_again(connection: Connection, round_id: int, channel_id: int, now: int) -> Round | None:
    """Close an open round, and open the next on the same question. None if it was closed."""
    before = find_round(connection, round_id, channel_id)
    if before is None or before.tally is not None:
        return None
    subject = before.subject.again(close(connection, round_id))
    return start_round(connection, channel_id, subject, now, after=round_id)


def questions_asked(connection: Connection, channel_id: int) -> list[str]:
    query = (
        select(rounds.c.subject)
        .filter_by(channel_id=channel_id)
        .order_by(rounds.c.created_at.desc())
    )
    subjects = connection.scalars(query.limit(_ROUNDS_REMEMBERED)).all()
    return [subject["question"]["id"] for subject in reversed(subjects) if "question" in subject]


def vote(
    connection: Connection, round_id: int, learner_id: int, choice: int, *, final: bool
) -> int | None:
    """Record a vote, and return the choice that counts, or None if the round is closed.

    With `final`, the learner's first vote cannot be changed.
    """
    if not connection.scalar(select(rounds.c.tally.is_(None)).filter_by(id=round_id)):
        return None
    key = {"round_id": round_id, "learner_id": learner_id}
    earlier: int | None = connection.scalar(select(votes.c.choice).filter_by(**key))
    if earlier is None:
        connection.execute(votes.insert(), key | {"choice": choice})
    elif final:
        return earlier
    else:
        connection.execute(votes.update().filter_by(**key).values(choice=choice))
    return choice


def voters(connection: Connection, round_id: int) -> int:
    return connection.execute(
        select(func.count()).select_from(votes).filter_by(round_id=round_id)
    ).scalar_one()


def close(connection: Connection, round_id: int) -> dict[int, int]:
    """Store and return the totals, and delete individual votes. Returns {} if already closed."""
    counted = (
        select(votes.c.choice, func.count()).filter_by(round_id=round_id).group_by(votes.c.choice)
    )
    tally = [(choice, count) for choice, count in connection.execute(counted)]
    connection.execute(
        rounds.update().where(rounds.c.id == round_id, rounds.c.tally.is_(None)).values(tally=tally)
    )
    connection.execute(votes.delete().filter_by(round_id=round_id))
    return dict(tally)
