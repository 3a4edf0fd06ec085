"""Hosts' URLs, and the server's restarts. `.ci/postgres` provides the server."""

import asyncio
import os
from dataclasses import replace

import asyncpg
import pytest

from bot.app import open_app
from bot.config import Config
from bot.errors import OperatorError, StoreError
from bot.ops.doctor import examine
from bot.store import learners, postgres_lock, state
from bot.store.connecting import BOT_LOCK, store_error
from bot.store.postgres import pooler_host
from tests.process.conftest import eventually
from tests.standin.process import Bot
from tests.standin.server import StandIn

URL = os.environ.get("MINILAB_TEST_POSTGRES", "")
CERTIFICATE = os.environ.get("MINILAB_TEST_POSTGRES_CERTIFICATE")
RESTART = os.environ.get("MINILAB_TEST_POSTGRES_RESTART")
with_server = pytest.mark.skipif(not RESTART, reason="`.ci/postgres` runs it")

HOLDER = f"SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = {BOT_LOCK}"


def with_options(config, options):
    return replace(config, database_url=f"{URL.partition('?')[0]}?{options}")


async def restart():
    process = await asyncio.create_subprocess_exec(RESTART)
    assert await process.wait() == 0


async def ask(query):
    connection = await asyncpg.connect(URL)
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


async def no_discord(*_):
    return
    yield


@with_server
@pytest.mark.parametrize(
    ("options", "query", "value"),
    [
        ("connect_timeout=15&channel_binding=require&keepalives_idle=30", "SELECT 1", 1),
        ("options=-c%20work_mem%3D7MB", "SHOW work_mem", "7MB"),
        ("application_name=mini+lab", "SHOW application_name", "mini lab"),
        *[
            (options, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()", encrypted)
            for options, encrypted in (
                (f"sslmode=verify-full&sslrootcert={CERTIFICATE}", True),
                ("ssl=true", True),
                ("sslmode=disable", False),
            )
        ],
    ],
)
async def test_a_hosts_options_take_effect(config, options, query, value):
    async with open_app(with_options(config, options)) as app:
        assert await app.db.read(lambda it: it.exec_driver_sql(query).scalar()) == value


@with_server
@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("sslmode=verify-full", "sslrootcert=system"),
        ("sslrootcert=system", "sslrootcert"),  # the system does not know the test's authority
        ("sslmode=verify-full&sslrootcert=/nowhere.pem", "sslrootcert"),
        ("colour=blue", "Take it out"),
        ("connect_timeout=soon", "number of seconds"),
    ],
)
async def test_a_wrong_option_gets_its_fix_from_the_start_and_the_doctor(config, options, advice):
    config = with_options(config, options)
    with pytest.raises(OperatorError, match=advice) as refusal:
        async with open_app(config):
            pass
    assert "disk" not in str(refusal.value)
    assert advice in (await anext(examine(config, no_discord))).text


@with_server
async def test_the_lock_is_taken_again_after_a_restart(config, tmp_path, monkeypatch):
    monkeypatch.setattr(postgres_lock, "CHECK_EVERY_SECONDS", 0.05)
    async with open_app(config) as app:
        await restart()
        async with asyncio.timeout(10):
            while not await ask(HOLDER):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        with pytest.raises(OperatorError, match="another MiniLab is using this database"):
            async with open_app(replace(config, data_dir=tmp_path / "second")):
                pass
        await app.db.write(state.put, "synced_commands", "after")
        assert await app.db.read(state.get, "synced_commands") == "after"
        assert not app.db.displaced.is_set()


@with_server
async def test_a_bot_stops_if_another_got_there_first(config, tmp_path):
    settings = {"MINILAB_DATABASE_URL": URL, "MINILAB_SECRET": config.secret}
    async with StandIn() as discord, Bot(discord, tmp_path, **settings) as bot:
        await bot.start()
        other = await asyncpg.connect(URL)
        await other.execute(
            f"SELECT pg_terminate_backend(({HOLDER})); SELECT pg_advisory_lock({BOT_LOCK})"
        )
        await eventually(lambda: bot.process.returncode is not None, seconds=20)
        await other.close()
        assert bot.process.returncode == 1
        assert "another MiniLab" in bot.log.splitlines()[-1]


@pytest.mark.parametrize(
    ("address", "pooled"),
    [
        ("ep-cool-1-pooler.eu-central-1.aws.neon.tech/db", True),
        ("ep-cool-1.eu-central-1.aws.neon.tech/db", False),
        ("aws-0-eu-west-3.pooler.supabase.com:6543/db", True),
        ("aws-0-eu-west-3.pooler.supabase.com:5432/db", False),
        ("db.invalid/db?pgbouncer=true", True),
    ],
)
def test_a_pooler_is_known_by_its_url(address, pooled):
    assert bool(pooler_host(f"postgresql://me:secret@{address}")) == pooled


async def test_the_doctor_names_a_pooler_before_it_connects(tmp_path):
    url = "postgresql://me:hunter2@127.0.0.1/db?pgbouncer=true"
    level, text = await anext(examine(Config(data_dir=tmp_path, database_url=url), no_discord))
    assert (level, "127.0.0.1" in text, "hunter2" in text) == ("fix", True, False)


@pytest.mark.parametrize(
    ("cause", "about_space"),
    [
        ("database or disk is full", True),
        ('could not extend file "base/1": No space left on device', True),
        ("sslmode=verify-full was refused", False),
    ],
)
def test_only_a_full_disk_is_called_one(cause, about_space):
    error = store_error(OSError(cause))
    assert isinstance(error, StoreError)
    assert ("Free some disk space" in str(error)) == about_space


@with_server
@pytest.mark.parametrize("data_folder", ["data", "on another host"])
async def test_erase_works_beside_the_bot(config, minilab, monkeypatch, data_folder):
    monkeypatch.setenv("MINILAB_DATABASE_URL", URL)
    monkeypatch.setenv("MINILAB_SECRET", config.secret)
    monkeypatch.setenv("MINILAB_DATA_DIR", data_folder)
    async with open_app(config) as app:
        for learner in (7, 8):
            await app.db.write(learners.set_language, learner, "en")
        code, out, _ = await asyncio.to_thread(minilab, "erase", 7)
        assert (code, "Erased 1 record" in out, "busy" in out) == (0, True, False)
        assert await app.db.read(learners.everyone) == [8]
