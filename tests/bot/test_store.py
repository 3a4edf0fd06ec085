import asyncio
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from bot.config import Config
from bot.errors import StoreError
from bot.lab import Setup
from bot.store import attempts, learners, progress, runs, tables
from bot.store.database import open_database
from engine import Settings
from quizzes.check import draw_check
from quizzes.grading import Verdict
from quizzes.loading import load_course

LEARNER = 2**62 + 5
QUESTIONS = draw_check(load_course().get("09"), [], Random(1))
RIGHT = Verdict(True, ())


@pytest.fixture
async def db(tmp_path):
    async with open_database(Config(data_dir=tmp_path)) as database:
        yield database


def count(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


def start(db, learner=LEARNER):
    return db.write(attempts.start_attempt, learner, "09", "check", QUESTIONS, 0)


async def test_the_migrations_build_the_tables(db):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    assert await db.read(differences) == []


async def test_an_attempt_keeps_its_questions_as_shown(db):
    attempt = await start(db)
    assert (await db.read(attempts.find_attempt, LEARNER, attempt.id)).questions == QUESTIONS


async def test_taps_at_once_count_once(db):
    started = await asyncio.gather(*(start(db) for _ in range(20)))
    assert len({attempt.id for attempt in started}) == 1
    taps = [db.write(attempts.record_answer, attempt, "0", RIGHT, 0) for attempt in started]
    assert sum(saved is not None for saved in await asyncio.gather(*taps)) == 1
    assert await db.read(count, tables.answers) == 1


async def test_one_failed_write_spares_those_committed_with_it(db):
    def half_done(connection):
        learners.set_language(connection, 99, "en")
        connection.exec_driver_sql("SELECT * FROM nowhere")

    writes = [db.write(learners.set_language, learner, "en") for learner in (1, 2)]
    results = await asyncio.gather(
        writes[0], db.write(half_done), writes[1], return_exceptions=True
    )
    assert [type(result) for result in results] == [type(None), StoreError, type(None)]
    assert [(await db.read(learners.profile_of, it)).language for it in (1, 2, 99)] == [
        "en",
        "en",
        None,
    ]


async def test_runs_come_back_whole_until_they_expire(db):
    setup = Setup(
        " '); DROP TABLE runs; -- \0🦆 ", Settings(seed=2**53 - 1, stop=("a", " ")), tokens=(1, 2)
    )
    await db.write(runs.save_run, run_id := tables.random_id(), LEARNER, setup, 0)
    end = runs.KEPT_DAYS * 86_400
    await db.write(runs.delete_expired, end - 1)
    assert await db.read(runs.find_run, run_id, end - 1) == setup
    await db.write(runs.delete_expired, end)
    assert await db.read(count, tables.runs) == 0


async def test_a_replaced_code_keeps_only_its_handle(db):
    handle = await db.write(progress.ensure_handle, LEARNER)
    await db.write(progress.replace_handle, LEARNER, handle)
    await db.write(learners.erase, LEARNER)
    assert await db.read(lambda it: it.execute(select(tables.codes)).all()) == [(handle, None)]
