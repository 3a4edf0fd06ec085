import zipfile
from pathlib import Path

import pytest

from bot import backups
from bot.app import open_app
from bot.config import Config
from bot.errors import StoreError
from bot.store import learners
from bot.store.database import connect
from bot.store.opening import open_database
from bot.store.schema import REVISIONS, migrate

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
    backups.keep_daily_backups(config, -DAY)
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
    for bad in ("other.zip", "cut.zip"):
        assert "Nothing was changed" in minilab("restore-backup", bad, "--replace")[2]

    assert minilab("restore-backup", "copy.zip", "--replace")[0] == 0
    assert (config.lessons_dir / "a.toml").read_text() == "second"
    assert (config.lessons_dir / "b.toml").read_text() == "lost"
    assert config.database_file.read_bytes().startswith(b"SQLite")
    [aside] = config.backups_dir.iterdir()
    assert (aside / "minilab.sqlite3").read_bytes() == b"damaged"
