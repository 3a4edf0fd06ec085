import asyncio
from dataclasses import replace
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Engine, func, select

from bot.errors import OperatorError, StoreError
from bot.ops.startup import open_database
from bot.runs.recipes import Recipe, TextRun
from bot.store import (
    ask_usage,
    asking,
    attempts,
    expiry,
    learners,
    posts,
    progress,
    roles,
    rounds,
    runs,
    sent_questions,
    tables,
    unsaved_answers,
)
from bot.store.answers import Submission, record_answers
from engine import Settings
from quizzes.check import draw_check
from quizzes.faq.saved import TypedAnswer
from quizzes.live import Subject
from quizzes.loading import load_course
from quizzes.restore_codes import Code

LEARNER = 2**62 + 5
QUESTIONS = draw_check(load_course().course.get("09"), [], Random(1))


@pytest.fixture
async def db(config):
    async with open_database(config) as database:
        yield database


def count(connection, table):
    return connection.scalar(select(func.count()).select_from(table))


def start(db, learner=LEARNER):
    new = attempts.Attempt(tables.random_id(), learner, "09", "check", QUESTIONS)
    return db.write(attempts.start_attempt, new, 0)


def enrol(db, learner, name="name"):
    return db.write(learners.enrol, learner, 1, learners.Member(name, False), 0)


def answer_rightly(db, attempt):
    position, question = attempt.answered, attempt.questions[attempt.answered]
    right = [choice.right for choice in question.choices].index(True)
    submission = Submission(attempt.learner_id, attempt.id, position, question, str(right), 0, True)
    return db.write_with_others(record_answers, submission)


async def test_the_migrations_build_the_tables(db):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    assert await db.read(differences) == []


async def test_an_attempt_keeps_its_questions_as_shown(db):
    attempt = await start(db)
    assert list((await db.read(attempts.find_attempt, LEARNER, attempt.id)).questions) == QUESTIONS


async def test_taps_at_once_count_once(db):
    started = await asyncio.gather(*(start(db) for _ in range(20)))
    assert len({attempt.id for attempt in started}) == 1
    taps = [answer_rightly(db, attempt) for attempt in started]
    assert sum(outcome.recorded for outcome in await asyncio.gather(*taps)) == 1
    assert await db.read(count, tables.answers) == 1


async def test_a_class_that_arrives_at_once_is_enrolled_once_each(db):
    await enrol(db, 1)
    arrivals = [enrol(db, 1, "A"), start(db, 2), enrol(db, 2), start(db, 1), enrol(db, 2, "B")]
    first, attempt, second, other_attempt, again = await asyncio.gather(*arrivals)
    assert (first, second, again) == (False, True, False)
    assert (attempt.learner_id, other_attempt.learner_id) == (2, 1)
    profiles = [await db.read(learners.profile_of, it) for it in (1, 2)]
    assert [it.classes[1].display_name for it in profiles] == ["A", "B"]


async def test_no_write_passes_an_erasure(db):
    await asyncio.gather(start(db), db.write(learners.erase, LEARNER), enrol(db, LEARNER))
    assert [await db.read(count, it) for it in (tables.attempts, tables.members)] == [0, 1]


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
    setup = TextRun(
        " '); DROP TABLE runs; -- \0🦆 ", Settings(seed=2**53 - 1, stop=("a", " ")), tokens=(1, 2)
    )
    await db.write(runs.save_run, run_id := tables.random_id(), LEARNER, setup, 0)
    end = expiry.KEPT_DAYS * 86_400
    await db.write(expiry.delete_expired, end - 1)
    assert await db.read(runs.find_run, run_id, end - 1) == setup
    await db.write(expiry.delete_expired, end)
    assert await db.read(count, tables.runs) == 0


async def test_a_replaced_code_keeps_only_its_handle(db):
    handle = await db.write(progress.ensure_handle, LEARNER)
    await db.write(progress.revoke_handle, handle)
    await db.write(learners.erase, LEARNER)
    assert await db.read(lambda it: it.execute(select(tables.codes)).all()) == [(handle, None)]


async def fill_every_table(db, learner):
    attempt = await start(db, learner)
    while not attempt.finished:
        attempt, _ = await answer_rightly(db, attempt)
    await db.write(learners.set_language, learner, "en")
    await enrol(db, learner)
    await db.write(runs.save_run, tables.random_id(), learner, Recipe("", Settings()), 0)
    await db.write(roles.record, [learner], 1, None, 0)
    started = await db.write(
        rounds.start_round, 1, Subject(lesson_id="09", question=QUESTIONS[0]), 0
    )
    await db.write(rounds.vote, started.id, learner, 0, final=False)
    inquiry = asking.Inquiry(tables.random_id(), "Pourquoi ?")
    await db.write(asking.save_inquiry, learner, inquiry, 0)
    await db.write(sent_questions.save, sent_questions.SentQuestion(inquiry.id, learner, 1, "?", 0))
    await db.write(posts.note, posts.Post(learner, 1, "digest"), 0, confirmed=True)
    # A teacher has picked one of this learner's messages to answer it.
    await db.write(asking.save_inquiry, 1, asking.Inquiry(tables.random_id(), asker_id=learner), 0)
    await db.write(ask_usage.note_opened, learner, 1, "logit", 0)
    await db.write(ask_usage.note_search, learner, 1, True, 0)
    await db.write(unsaved_answers.keep, learner, TypedAnswer("Pourquoi ?"), 0)
    await db.write(asking.note_shown, learner, "logit", inquiry.id, 0)
    return await db.write(progress.ensure_handle, learner)


async def test_erasing_covers_every_table(db):
    def holding(connection, learner):
        rows = {
            it.name: connection.execute(select(it)).all() for it in tables.metadata.sorted_tables
        }
        return {name for name, content in rows.items() if str(learner) in str(content)}

    await fill_every_table(db, LEARNER)
    await fill_every_table(db, LEARNER + 1)
    # A new table must be filled above, or be shown here to hold nothing about anyone.
    personal = set(tables.metadata.tables) - {"rounds", "slots", "facts"}
    assert await db.read(holding, LEARNER) == personal
    await db.write(learners.erase, LEARNER)
    assert (await db.read(holding, LEARNER), await db.read(holding, LEARNER + 1)) == (
        set(),
        personal,
    )


@pytest.mark.parametrize("order", [1, -1])
async def test_restore_against_erase_is_one_or_the_other(db, order):
    handle = await fill_every_table(db, LEARNER)
    writes = [
        db.write(progress.restore, 7, Code(handle, frozenset()), 0),
        db.write(learners.erase, LEARNER),
    ]
    await asyncio.gather(*writes[::order])
    assert (await db.read(progress.progress_of, 7)).done("lesson") == (
        {"09"} if order == 1 else set()
    )
    assert not any((await db.read(learners.export, LEARNER)).values())


async def test_a_second_bot_is_refused_the_database(db, config, tmp_path):
    second = replace(config, data_dir=tmp_path / "other") if config.database_url else config
    with pytest.raises(OperatorError, match="another MiniLab"):
        async with open_database(second):
            pass


async def test_an_outage_fails_a_batch_in_one_try(db, monkeypatch):
    tries = []

    def refuse(engine):
        tries.append(engine)
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr(Engine, "connect", refuse)
        results = await asyncio.gather(*(start(db, it) for it in range(20)), return_exceptions=True)
    assert ({type(it) for it in results}, len(tries), db.working) == ({StoreError}, 1, False)
    assert (await start(db)).answered == 0
