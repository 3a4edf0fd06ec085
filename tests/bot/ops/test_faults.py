"""`minilab erase`, `backup` and `restore-backup`, stopped at each step by a kill or a full disk."""

import asyncio
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from bot.app import open_app
from bot.config import Config
from bot.store import learners
from tests.bot.ops.faults import run_into
from tests.journeys.harness import give_a_database
from tests.standin.forking import fork

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and sets limits")
SECRET = 987_654_321_987_654_321  # the learner who is erased


@pytest.fixture
def config(tmp_path, minilab):
    config = Config(data_dir=tmp_path / "data")
    give_a_database(config)

    async def fill():
        async with open_app(config) as app:
            for learner in (8, SECRET):
                await app.db.write(learners.set_language, learner, "en")

    asyncio.run(fill())
    assert minilab("backup", "copy.zip")[0] == 0
    return config


def at_each_step(config, fault, *arguments):
    """Yields after each run that the fault has stopped, one step later each time."""
    shutil.copytree(config.data_dir, "pristine")
    for step in count(1):
        child = fork(run_into, fault, step, arguments, dict(os.environ))
        child.join()
        if child.exitcode == 0:
            break
        assert child.exitcode == {"kill": -9, "full": 1}[fault]
        yield
        shutil.rmtree(config.data_dir)
        shutil.copytree("pristine", config.data_dir)
    assert step > 2


def people_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return {learner for (learner,) in connection.execute("SELECT learner_id FROM learners")}


def people_after_a_start(config):
    async def start():
        async with open_app(config) as app:
            return set(await app.db.read(learners.everyone))

    return asyncio.run(start())


@pytest.mark.parametrize("fault", ["kill", "full"])
def test_an_erasure_that_was_cut_short_is_never_undone_by_a_restore(config, minilab, fault):
    outcomes = []
    for _ in at_each_step(config, fault, "erase", str(SECRET)):
        erased_at_once = SECRET not in people_in(config.database_file)
        after_a_start = people_after_a_start(config)
        assert minilab("restore-backup", "copy.zip", "--replace")[0] == 0
        assert people_in(config.database_file) == after_a_start
        outcomes.append((erased_at_once, SECRET not in after_a_start))
    assert (False, True) in outcomes  # logged, but not committed


@pytest.mark.parametrize("fault", ["kill", "full"])
def test_a_restore_that_was_cut_short_leaves_one_database_or_the_other(config, minilab, fault):
    assert minilab("erase", SECRET)[0] == 0
    with closing(sqlite3.connect(config.database_file)) as connection, connection:
        connection.execute("INSERT INTO learners VALUES (9, 'fr')")
    for _ in at_each_step(config, fault, "restore-backup", "copy.zip", "--replace"):
        assert people_in(config.database_file) == people_after_a_start(config) in ({8}, {8, 9})
        assert minilab("erase", 5)[0] == 0
        files = [it for it in config.data_dir.rglob("*") if it.is_file()]
        assert not [it for it in files if SECRET.to_bytes(8) in it.read_bytes()]
        assert not list(config.data_dir.glob(".unfinished-*"))


def test_an_erasure_reaches_what_a_killed_backup_left_on_another_disk(config, minilab):
    (elsewhere := Path("elsewhere")).mkdir()
    for _ in at_each_step(config, "kill", "backup", "elsewhere/copy.zip"):
        assert list(elsewhere.glob(".unfinished-*/minilab.sqlite3"))
        assert minilab("erase", SECRET)[0] == 0
        assert not list(elsewhere.iterdir())
