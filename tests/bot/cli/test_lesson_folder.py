"""The terminal, the bot and the demo agree on what the lessons folder holds."""

import asyncio
import errno
import os
import stat
import tomllib
from pathlib import Path

import pytest

from bot.app import open_app
from bot.config import Config, demo_config
from bot.ops.backups import write_backup
from bot.store import slots
from bot.store.database import connect
from bot.store.schema import migrate
from tests.journeys.lesson_files import write_lesson


@pytest.fixture(params=["link to itself", "link to nothing", "plain file", "no permission"])
def spoil(request, monkeypatch):
    """Makes a folder impossible to list."""
    iterdir = Path.iterdir

    def iterdir_without_privileges(folder):
        if folder.is_dir() and not folder.stat().st_mode & stat.S_IRUSR:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
        return iterdir(folder)

    def spoil(folder):
        folder.rename(folder.with_name("moved"))
        if request.param == "no permission":
            folder.mkdir(mode=0)
            if os.access(folder, os.R_OK):  # root can list any folder
                monkeypatch.setattr(Path, "iterdir", iterdir_without_privileges)
        elif request.param == "plain file":
            folder.touch()
        else:
            folder.symlink_to(folder if request.param == "link to itself" else "unmounted")

    return spoil


async def test_an_unreadable_folder_takes_no_lesson_out_of_service(
    world, config, teacher, spoil, caplog
):
    write_lesson(config, "10")
    await teacher.slash("course reload")
    spoil(config.lessons_dir)
    assert "cannot be read" in (await teacher.slash("course reload")).text
    assert "cannot be read" in (await teacher.slash("course preview", lesson="09")).text
    await world.restart()
    assert world.app.course.get("10")
    assert "lessons: this folder cannot be read" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("command", ["check", "copy-lesson", "import a.gift --install"])
def test_the_terminal_names_an_unreadable_folder(minilab, spoil, command):
    Path("a.gift").write_text("Un ?{T}", "utf-8")
    minilab("check")
    spoil(folder := Path("data/lessons").absolute())
    code, _, error = minilab(*command.split())
    assert (code, f"minilab: {folder}: " in error) == (1, True)


async def pass_in_slot(config, lesson_id, slot):
    async with open_app(config) as app:
        await app.db.write(slots.record_slots, {lesson_id: slot})
        await app.db.write(slots.fix_slots, [lesson_id])


def test_an_unreadable_folder_does_not_stop_the_databases_backup(minilab, spoil, caplog):
    config = Config(data_dir=Path("data").absolute())
    asyncio.run(pass_in_slot(config, "old", 50))
    minilab("check")
    spoil(config.lessons_dir)
    write_backup(config, Path("backup.zip"))
    assert (Path("backup.zip").exists(), "lessons" in caplog.text) == (True, True)


def test_check_and_import_know_the_demos_slots(minilab):
    asyncio.run(pass_in_slot(demo_config(Config(data_dir=Path("data").absolute())), "old", 50))
    Path("a.gift").write_text("Un ?{T}", "utf-8")
    code, _, error = minilab("import", "a.gift", "--install", "--slot", 50)
    assert (code, "use it for 'old'" in error, "in the demo only" in error) == (1, True, True)
    assert tomllib.loads(minilab("import", "a.gift")[1])["slot"] == 51
    assert tomllib.loads(minilab("import", "a.gift", "--id", "old")[1])["slot"] == 50
    minilab("import", "a.gift", "--slot", 50, "-o", "a.toml")
    code, _, error = minilab("check", "a.toml")
    assert (code, "in the demo only" in error) == (1, True)


def test_a_damaged_demo_stops_no_check(minilab):
    Path("data/demo").mkdir(parents=True)
    Path("data/demo/minilab.sqlite3").write_text("no database " * 100)
    assert minilab("check")[0] == 0


def test_slots_are_known_before_the_database_is_upgraded(minilab):
    async def make_old_database(config):
        config.make_data_dir()
        async with connect(config) as database:
            await database.write(migrate, "004")
            row = "INSERT INTO slots (lesson_id, slot, fixed) VALUES ('old', 50, TRUE)"
            await database.write(lambda connection: connection.exec_driver_sql(row))

    asyncio.run(make_old_database(Config(data_dir=Path("data").absolute())))
    Path("a.gift").write_text("Un ?{T}", "utf-8")
    assert tomllib.loads(minilab("import", "a.gift")[1])["slot"] == 51


def test_check_tells_apart_files_that_share_a_name(minilab):
    for folder in map(Path, ("ch1", "ch2")):
        folder.mkdir()
        (folder / "quiz.toml").write_text("id =")
    lines = minilab("check", "ch1", "ch2")[2].splitlines()
    assert [line.partition(":")[0] for line in lines[:2]] == ["ch1/quiz.toml", "ch2/quiz.toml"]
