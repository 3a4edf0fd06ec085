"""A clear message, never a false "saved", never a silent fresh start."""

import asyncio
import re
import resource
import shutil
import sys

import pytest

from bot.app import open_app
from bot.config import Config
from bot.ops.health import is_healthy
from corpus.storage import SHIPPED
from tests.process.conftest import eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it sets a running process's limits")


@pytest.fixture
async def used(bot):
    async with open_app(Config(data_dir=bot.data_dir)):
        return bot


def overwrite(file, at, data):
    with file.open("r+b") as opened:
        opened.seek(at)
        opened.write(data)


FAULTS = {
    "damaged header": (lambda bot, db: overwrite(db, 0, b"x" * 100), "damaged"),
    "damaged page": (lambda bot, db: overwrite(db, 3 * 4096, b"x" * 4096), "damaged"),
    "emptied": (lambda bot, db: db.write_bytes(b""), "is empty"),
    # SQLite will not write to a file whose header asks for a later writer, even as root.
    "read-only": (lambda bot, db: overwrite(db, 18, b"\x03"), "readonly"),
    "newer": (
        lambda bot, db: bot.sql("UPDATE alembic_version SET version_num = '999'"),
        "newer MiniLab",
    ),
    "key lost": (lambda bot, db: (bot.data_dir / "secret.key").unlink(), "is missing"),
    "key changed": (lambda bot, db: bot.variables.update(MINILAB_SECRET="x" * 20), "has changed"),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_the_bot_will_not_start(used, fault):
    spoil, cause = FAULTS[fault]
    database = used.data_dir / "minilab.sqlite3"
    spoil(used, database)
    before = database.read_bytes()
    code, output = await used.verb("run")
    assert (code, len(output.splitlines())) == (1, 1), output
    assert cause in output
    assert database.read_bytes() == before


async def test_a_lost_key_can_be_given_up(used):
    (used.data_dir / "secret.key").unlink()
    await (await used.start("--new-key")).stop()
    assert await (await used.start()).stop() == 0


@on_linux
async def test_a_full_disk_is_never_shown_as_saved(bot, discord):
    await bot.start()
    card = await discord.slash(7, "quiz")
    await asyncio.sleep(0.1)
    _, most = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (8192, most))
    assert "n’a pas été enregistrée" in (await discord.answer(card)).text
    assert "disk" in bot.log
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert bot.sql("SELECT count(*) FROM answers") == [(0,)]
    assert "Votre réponse" in (await discord.answer(card)).text


async def test_beside_a_running_bot(bot, discord):
    """A second bot is refused, while backup, erase and health work; the backup runs elsewhere."""
    await bot.start()
    await discord.answer(await discord.slash(7, "quiz"))
    code = re.search(r"MINILAB-\S+-\w+", (await discord.slash(7, "progress")).text)[0]
    assert "another MiniLab" in (await bot.verb("run"))[1]
    assert (await bot.verb("backup", "copy.zip"))[0] == 0
    assert "another MiniLab" in (await bot.verb("restore-backup", "copy.zip", "--replace"))[1]
    await eventually(lambda: is_healthy(Config(data_dir=bot.data_dir)))
    assert (await bot.verb("health"))[0] == 0
    assert "Erased" in (await bot.verb("erase", "<@7>"))[1]
    assert "Question 1 sur 3" in (await discord.slash(7, "quiz")).text
    await bot.stop()
    assert (await bot.verb("health"))[0] == 1

    shutil.rmtree(bot.data_dir)
    assert "MINILAB_COURSE_GUILDS=200" in (await bot.verb("restore-backup", "copy.zip"))[1]
    await bot.start()
    assert "Question 2 sur 3" in (await discord.slash(7, "quiz")).text
    assert code in (await discord.slash(7, "progress")).text


async def test_the_doctor_says_what_to_fix(used):
    code, output = await used.verb("doctor", MINILAB_PASS_ROLES="09=500")
    assert (code, "FIX" in output) == (0, False), output
    (used.data_dir / "lessons").mkdir()
    (used.data_dir / "lessons" / "a.toml").write_text("id = 1")
    wrong = {
        "MINILAB_PASS_ROLES": "9=400",
        "MINILAB_TEACHER_ROLES": "1",
        "MINILAB_SHARE_CHANNEL": "5",
        "MINILAB_COURSE_GUILDS": "200, 201",
    }
    code, output = await used.verb("doctor", **wrong)
    to_fix = "\n".join(line for line in output.splitlines() if line.startswith("FIX"))
    assert code == 1
    for advice in (
        "a.toml",
        "the id '9'",
        "role above",
        "TEACHER_ROLES",
        "SHARE_CHANNEL",
        "server 201",
    ):
        assert advice in to_fix
    assert "rejected" in (await used.verb("doctor", DISCORD_TOKEN="wrong"))[1]


async def test_the_doctor_says_what_is_withheld_and_how_to_offer_it(used):
    (used.data_dir / "corpora").mkdir()
    shutil.copy(SHIPPED / "verne.npz", used.data_dir / "corpora" / "own.npz")
    code, output = await used.verb("doctor", MINILAB_COURSE_GUILDS="")
    assert (code, "text own" in output) == (1, True)
    line = output.split("and restart:\n")[1].splitlines()[0]
    (used.folder / ".env").write_text(line)
    assert (await used.verb("doctor", MINILAB_COURSE_GUILDS=""))[0] == 0
