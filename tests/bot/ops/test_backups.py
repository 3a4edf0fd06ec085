import asyncio
import threading
import zipfile
from pathlib import Path

import pytest

from bot.app import open_app
from bot.config import Config
from bot.errors import StoreError
from bot.ops import backups
from bot.ops.opening import open_database
from bot.runs.recipes import Recipe
from bot.runtime.threads import until_cancelled
from bot.store import learners, progress, runs, slots
from bot.store.database import connect
from bot.store.expiry import delete_expired
from bot.store.schema import REVISIONS, migrate
from engine import Settings
from quizzes.codes import Code

DAY = 86_400


@pytest.fixture
async def config(tmp_path):
    config = Config(data_dir=tmp_path / "data")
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


def test_restoring_sets_aside_what_it_replaces(config, minilab):
    config.lessons_dir.mkdir()
    (config.lessons_dir / "a.toml").write_text("first")
    (config.lessons_dir / "b.toml").write_text("lost")
    assert minilab("backup", "copy.zip")[0] == 0
    (config.lessons_dir / "a.toml").write_text("second")
    (config.lessons_dir / "b.toml").unlink()
    config.database_file.write_bytes(b"damaged")
    assert "--replace" in minilab("restore-backup", "copy.zip")[2]

    with zipfile.ZipFile("other.zip", "w") as other:
        other.writestr("a", "b")
    Path("cut.zip").write_bytes(Path("copy.zip").read_bytes()[:500])
    Path("headless.zip").write_bytes(Path("copy.zip").read_bytes()[500:])
    for bad in ("other.zip", "cut.zip", "headless.zip"):
        assert "Nothing was changed" in minilab("restore-backup", bad, "--replace")[2]

    assert minilab("restore-backup", "copy.zip", "--replace")[0] == 0
    assert (config.lessons_dir / "a.toml").read_text() == "second"
    assert (config.lessons_dir / "b.toml").read_text() == "lost"
    assert config.database_file.read_bytes().startswith(b"SQLite")
    [aside] = config.backups_dir.iterdir()
    assert (aside / "minilab.sqlite3").read_bytes() == b"damaged"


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


async def test_a_wrong_clock_expires_no_run(config):
    async with open_database(config) as db:
        await db.write(runs.save_runs, [runs.NewRun(1, 7, Recipe("", Settings()), 0)])
        for now in (0, 365 * DAY, 365 * DAY + 300, 600):
            await db.write(delete_expired, now)
        assert await db.read(runs.find_run, 1, 600)


async def test_a_clock_in_the_past_does_not_stop_expiry(config):
    start = 1000 * DAY
    async with open_database(config) as db:
        await db.write(
            runs.save_runs,
            [runs.NewRun(1, 7, Recipe("", Settings()), start - runs.KEPT_DAYS * DAY + 60)],
        )
        for now in (start, 0, start + 300):
            await db.write(delete_expired, now)
        assert await db.read(runs.find_run, 1, 0) is None


async def test_a_stop_interrupts_a_backup_and_leaves_nothing(config):
    config.corpora_dir.mkdir()
    with (config.corpora_dir / "huge.npz").open("wb") as sparse:
        sparse.truncate(200 * 2**30)  # minutes of compressing
    begun, ended = threading.Event(), threading.Event()

    def back_up(cancelled):
        begun.set()
        with pytest.raises((InterruptedError, StoreError)):
            backups.keep_daily_backups(config, 0, cancelled)
        ended.set()

    task = asyncio.ensure_future(until_cancelled(back_up))
    await asyncio.to_thread(begun.wait)
    await asyncio.sleep(0.2)
    task.cancel()
    assert await asyncio.to_thread(ended.wait, 20)
    assert names(config) == []


async def erase_and_replace_after_a_backup(config, minilab):
    """7 is erased, and 8 replaces a code. 9 was erased before the backup, and came back."""
    async with open_app(config) as app:
        await app.erasures.erase(9, app.now())
        for learner in (7, 8, 9):
            await app.db.write(learners.set_language, learner, "en")
        handle = await app.db.write(progress.ensure_handle, 8)
        assert minilab("backup", "copy.zip")[0] == 0
        await app.erasures.erase(7, app.now())
        await app.erasures.replace_code(8, handle, app.now())
        await app.erasures.replace_code(9, "FORGED", app.now())
    return handle


async def test_an_erasure_and_a_replaced_code_outlast_a_restore(config, minilab):
    handle = await erase_and_replace_after_a_backup(config, minilab)
    for _ in range(2):
        _, out, _ = await asyncio.to_thread(minilab, "restore-backup", "copy.zip", "--replace")
        assert ("Applied again 2" in out, "Warning" in out) == (True, False)
        async with open_database(config) as db:
            assert sorted(await db.read(learners.everyone)) == [8, 9]
            assert await db.write(progress.restore, 5, Code(handle, frozenset([9])), 0) is None


@pytest.mark.parametrize("how", ["lost", "damaged", "expired"])
async def test_the_operator_is_told_when_the_erasure_log_is_gone(config, minilab, how):
    await erase_and_replace_after_a_backup(config, minilab)
    if how == "lost":
        config.erasure_log_file.unlink()
    elif how == "damaged":
        config.erasure_log_file.write_text("")
    else:
        async with open_app(config) as app:
            app.erasures.drop_expired(app.now() + 8 * DAY)
    _, out, _ = await asyncio.to_thread(minilab, "restore-backup", "copy.zip", "--replace")
    assert "does not reach back" in out


async def test_a_log_copied_over_after_the_restore_redoes_only_what_was_missed(config, minilab):
    await erase_and_replace_after_a_backup(config, minilab)
    kept = config.erasure_log_file.rename("kept.json")
    await asyncio.to_thread(minilab, "restore-backup", "copy.zip", "--replace")
    kept.replace(config.erasure_log_file)
    async with open_app(config) as app:
        assert sorted(await app.db.read(learners.everyone)) == [8, 9]


async def test_a_slot_fixed_since_the_backup_stays_taken(config, minilab):
    assert minilab("backup", "copy.zip")[0] == 0
    async with open_database(config) as db:
        await db.write(slots.record_slots, {"gone": 10})
        await db.write(progress.earn, 7, progress.Item("lesson", "gone"), 0)
    await asyncio.to_thread(minilab, "restore-backup", "copy.zip", "--replace")
    async with open_database(config) as db:
        record = await db.read(slots.slot_record)
    assert (record.slots["gone"], "gone" in record.fixed) == (10, True)
