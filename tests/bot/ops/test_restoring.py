"""`minilab restore-backup`, and what a restore must not bring back."""

import asyncio
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import open_app
from bot.config import Config
from bot.ops.startup import open_database
from bot.store import learners, progress, slots
from bot.store.schema import REVISIONS
from quizzes.restore_codes import Code
from tests.journeys.harness import give_a_database

DAY = 86_400
RELEASES = sorted((Path(__file__).parents[2] / "released").glob("[0-9]*"))
EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "10-training.toml"


@pytest.fixture
async def config(tmp_path):
    config = Config(data_dir=tmp_path / "data")
    give_a_database(config)
    async with open_app(config):
        return config


def test_restoring_sets_aside_what_it_replaces(config, minilab):
    config.lessons_dir.mkdir()
    (config.lessons_dir / "a.toml").write_text("first")
    (config.lessons_dir / "b.toml").write_text("withdrawn")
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

    code, out, _ = minilab("restore-backup", "copy.zip", "--replace")
    assert (code, "on purpose: lessons/b.toml." in out) == (0, True)
    assert [it.read_text() for it in config.lessons_dir.iterdir()] == ["second"]
    assert config.database_file.read_bytes().startswith(b"SQLite")
    [aside] = config.backups_dir.iterdir()
    assert (aside / "minilab.sqlite3").read_bytes() == b"damaged"


async def erase_and_replace_after_a_backup(config, minilab):
    """7 is erased, and 8 replaces a code. 9 was erased before the backup, and came back."""
    async with open_app(config) as app:
        await app.eraser.erase(9, app.now())
        for learner in (7, 8, 9):
            await app.db.write(learners.set_language, learner, "en")
        handle = await app.db.write(progress.ensure_handle, 8)
        assert minilab("backup", "copy.zip")[0] == 0
        await app.eraser.erase(7, app.now())
        await app.eraser.replace_code(8, handle, app.now())
        await app.eraser.replace_code(9, "FORGED", app.now())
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
            app.eraser.drop_expired(app.now() + 8 * DAY)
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


async def test_a_log_that_is_behind_the_database_still_erases(config):
    async with open_app(config) as app:
        older = config.erasure_log_file.read_bytes()
        await app.eraser.erase(9, app.now())
        config.erasure_log_file.write_bytes(older)
        await app.db.write(learners.set_language, 7, "en")
        await app.eraser.erase(7, app.now())
        assert await app.db.read(learners.everyone) == []


def lessons_served(config):
    async def start():
        async with open_app(config) as app:
            return {lesson.id for lesson in app.course} - {"09", "09-bonus"}

    return asyncio.run(start())


@pytest.fixture
def backed_up_lesson(config, minilab):
    config.lessons_dir.mkdir()
    file = Path(shutil.copy(EXAMPLE, config.lessons_dir))
    assert lessons_served(config) == {"10"}
    assert minilab("backup", "copy.zip")[0] == 0
    return file


@pytest.mark.parametrize("database", ["kept", "lost"])
@pytest.mark.parametrize("change", ["deleted", "folder deleted", "another is broken"])
def test_a_withdrawn_lesson_stays_withdrawn(config, minilab, backed_up_lesson, change, database):
    backed_up_lesson.unlink()
    assert lessons_served(config) == set()
    if change == "folder deleted":
        config.lessons_dir.rmdir()
    elif change == "another is broken":
        (config.lessons_dir / "draft.toml").write_text("id =")
    if database == "lost":
        config.database_file.unlink()
    assert f"lessons/{EXAMPLE.name}" in minilab("restore-backup", "copy.zip", "--replace")[1]
    assert lessons_served(config) == set()


def test_a_restore_keeps_todays_lessons_in_service_even_if_their_file_is_broken(
    config, minilab, backed_up_lesson
):
    renamed = backed_up_lesson.rename(config.lessons_dir / "renamed.toml")
    lessons_served(config)
    renamed.write_text("id =")
    assert minilab("restore-backup", "copy.zip", "--replace")[0] == 0
    assert list(config.lessons_dir.iterdir()) == [renamed]
    assert lessons_served(config) == {"10"}
    with closing(sqlite3.connect(config.database_file)) as connection:
        [(texts,)] = connection.execute("SELECT value FROM facts WHERE name = 'lesson_files'")
    assert list(json.loads(texts)) == ["renamed.toml"]


def test_a_new_host_gets_the_lessons(config, minilab, backed_up_lesson):
    shutil.rmtree(config.data_dir)
    assert "Left out" not in minilab("restore-backup", "copy.zip")[1]
    assert lessons_served(config) == {"10"}


def test_a_newer_releases_backup_changes_nothing(config, minilab):
    def set_revision(revision):
        with closing(sqlite3.connect(config.database_file)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = ?", (revision,))

    set_revision("999")
    assert minilab("backup", "copy.zip")[0] == 0
    set_revision(REVISIONS[-1])
    before = config.database_file.read_bytes()
    code, _, error = minilab("restore-backup", "copy.zip", "--replace")
    assert (code, "newer MiniLab" in error, "Nothing was changed" in error) == (1, True, True)
    assert (config.database_file.read_bytes(), config.backups_dir.exists()) == (before, False)


@pytest.mark.parametrize("released", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_is_restored(tmp_path, minilab, released):
    with zipfile.ZipFile("old.zip", "w") as archive:
        archive.write(released / "minilab.sqlite3", "minilab.sqlite3")
        archive.writestr("secret.key", json.loads((released / "facts.json").read_bytes())["secret"])
        archive.writestr("settings.env", "")
    config = Config(data_dir=tmp_path / "data")
    config.make_data_dir()
    for log in released.glob("erasures.json"):
        shutil.copy(log, config.data_dir)
    code, out, _ = minilab("restore-backup", "old.zip")
    assert (code, "Applied again 1" in out) == (0, released.name == "0.2.0")
    assert lessons_served(config) == set()
