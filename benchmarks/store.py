"""500 answers at once, each on disk before its call returns."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from benchmarks.timing import faster
from bot.config import Config
from bot.ops.startup import open_database
from bot.store import attempts
from bot.store.answers import Submission, record_answers
from quizzes.check import draw_check
from quizzes.loading import load_course

LEARNERS = range(500)


class Base(DeclarativeBase):
    pass


class Attempt(Base):
    __tablename__ = "attempts"
    id: Mapped[int] = mapped_column(primary_key=True)
    answered: Mapped[int] = mapped_column(default=0)


class Answer(Base):
    __tablename__ = "answers"
    id: Mapped[int] = mapped_column(primary_key=True)
    attempt_id: Mapped[int]
    given: Mapped[str]


async def all_at_once(answer, items):
    started = time.perf_counter()
    await asyncio.gather(*map(answer, items))
    return time.perf_counter() - started


async def ours(folder):
    questions = draw_check(load_course().course.get("09"), [], Random(1))
    async with open_database(Config(data_dir=folder)) as db:
        opened = [attempts.Attempt(it, it, "09", "check", questions) for it in LEARNERS]
        await asyncio.gather(*(db.write(attempts.start_attempt, it, 0) for it in opened))

        async def answer(started):
            submission = Submission(started.learner_id, started.id, 0, questions[0], "0", 0, True)
            assert (await db.write_with_others(record_answers, submission)).recorded

        return await all_at_once(answer, opened)


async def with_the_orm(folder):
    # Without longer timeouts, some of its writes fail.
    engine = create_async_engine(
        f"sqlite+aiosqlite:///{folder}/orm.db", connect_args={"timeout": 60}, pool_timeout=120
    )
    sessions = async_sessionmaker(engine)
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    async with sessions.begin() as session:
        session.add_all(Attempt(id=it) for it in LEARNERS)

    async def answer(attempt_id):
        async with sessions.begin() as session:
            (await session.get(Attempt, attempt_id)).answered += 1
            session.add(Answer(attempt_id=attempt_id, given="0"))

    spent = await all_at_once(answer, LEARNERS)
    await engine.dispose()
    return spent


async def rows():
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            times.append((await ours(Path(folder)), await with_the_orm(folder)))
    yield faster(
        "500 quiz answers at once, read and durable",
        list(map(median, zip(*times, strict=True))),
        "ORM",
        10,
    )
