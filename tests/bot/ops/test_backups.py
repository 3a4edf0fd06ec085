"""Making backups: daily, before an upgrade, and beside a running bot."""

import asyncio
import threading
from pathlib import Path

import pytest

from bot.app import open_app
from bot.config import Config
from bot.errors import StoreError
from bot.ops import backups, operator_erasure
from bot.ops.scratch import delete_abandoned_scratch, scratch_folder
from bot.ops.startup import open_database
from bot.runtime.threads import until_cancelled
from bot.store import learners
from bot.store.database import connect
from bot.store.schema import REVISIONS, migrate
from tests.journeys.harness import give_a_database
from tests.process.conftest import eventually

DAY = 86_400


@pytest.fixture
async def config(tmp_path):
    config = Config(data_dir=tmp_path / "data")
    give_a_database(config)
    async with open_app(config):
        return config


def names(config):
    return sorted(path.name for path in config.backups_dir.iterdir())


def test_one_is_made_a_day_and_kept_a_week(config):
    for half_day in range(24):
        backups.keep_daily_backups(config, half_day * DAY / 2)
    assert [name[:10] for name in names(config)] == [f"1970-01-{day:02}" for day in range(6, 13)]


def test_a_damaged_database_keeps_the_last_good_backup(config):
    backups.keep_daily_backups(config, 0)
    config.database_file.write_bytes(b"x" * 5000)
    with pytest.raises(StoreError):
        backups.keep_daily_backups(config, 30 * DAY)
    assert names(config) == ["1970-01-01-000000-daily.zip"]
    assert backups.is_overdue(config, 30 * DAY)


async def test_a_lost_database_with_backups_needs_a_decision(config):
    backups.keep_daily_backups(config, 0)
    config.database_file.unlink()
    with pytest.raises(StoreError, match="restore-backup"):
        async with open_database(config):
            pass
    async with open_database(config, start_empty=True):
        assert config.database_file.exists()


@pytest.mark.parametrize("revision", REVISIONS[:-1])
async def test_an_older_database_is_backed_up_then_migrated(tmp_path, revision):
    config = Config(data_dir=tmp_path)
    async with connect(config) as old:
        await old.write(migrate, revision)
        await old.write(learners.set_language, 7, "en")
    async with open_database(config) as database:
        assert (await database.read(learners.profile_of, 7)).language == "en"
    assert [name[18:] for name in names(config)] == ["before-upgrade.zip"]


@pytest.mark.parametrize("error", [365 * DAY, -365 * DAY])
def test_a_wrong_clock_neither_deletes_the_backups_nor_stops_them(config, error):
    start = 1000 * DAY
    for day in range(7):
        backups.keep_daily_backups(config, start + day * DAY)
    backups.keep_daily_backups(config, start + error)
    assert len(names(config)) >= 7
    for day in range(7, 17):
        before = names(config)
        backups.keep_daily_backups(config, start + day * DAY)
        assert len(set(names(config)) - set(before)) == 1
    assert sorted(backups.dates(config))[-7:] == [start + day * DAY for day in range(10, 17)]
    assert max(backups.dates(config)) - min(backups.dates(config)) <= 7 * DAY


async def test_a_stop_interrupts_a_backup_and_leaves_nothing(config):
    config.corpora_dir.mkdir()
    with (config.corpora_dir / "huge.npz").open("wb") as sparse:
        sparse.truncate(200 * 2**30)  # minutes of compressing
    ended = threading.Event()

    def back_up(cancelled):
        with pytest.raises((InterruptedError, StoreError)):
            backups.keep_daily_backups(config, 0, cancelled)
        ended.set()

    task = asyncio.ensure_future(until_cancelled(back_up))
    await eventually(lambda: any(config.backups_dir.glob("*/backup.zip")), 20)
    task.cancel()
    assert await asyncio.to_thread(ended.wait, 20)
    assert names(config) == []


def test_a_backup_under_way_keeps_its_scratch_folder(config):
    with scratch_folder(config, config.data_dir) as folder:
        delete_abandoned_scratch(config)
        assert folder.exists()


async def test_beside_the_bot_erase_and_doctor_leave_all_writing_to_it(
    config, minilab, monkeypatch
):
    monkeypatch.setattr(operator_erasure, "SECONDS_TO_WAIT", 0)
    files = [config.database_file, Path(f"{config.database_file}-wal")]
    async with open_app(config) as app:
        await app.db.write(learners.set_language, 7, "en")
        before = [it.read_bytes() for it in files]
        assert "database: sound, with" in (await asyncio.to_thread(minilab, "doctor"))[1]
        code, _, error = await asyncio.to_thread(minilab, "erase", 7)
        assert (code, "noted but not done yet" in error) == (1, True)
        assert [it.read_bytes() for it in files] == before
    async with open_app(config) as app:
        assert await app.db.read(learners.everyone) == []
