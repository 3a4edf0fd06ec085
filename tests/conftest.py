import gc
import os
from pathlib import Path

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from bot.config import Config
from engine import load_model
from tests.compiled_statements import share_compiled_statements

pytest_plugins = ["tests.journeys.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
share_compiled_statements()


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the process tests spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Start with the longest tests, or one worker would finish them while the others sit idle."""
    items.sort(key=lambda item: item.path.name != "test_every_control.py")


def pytest_collection_finish():
    """Spare the garbage collector the imported modules, as `minilab run` does."""
    gc.freeze()


@pytest.fixture(scope="session")
def verne():
    return load_model("verne")


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("MINILAB_TEST_DATA")
    if not folder:
        pytest.skip("MINILAB_TEST_DATA does not name the folder of public test data")
    return Path(folder)


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """No test sees the developer's token, .env or data."""
    for name in list(os.environ):
        if name.startswith(("MINILAB_", "DISCORD_")) and not name.startswith("MINILAB_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MINILAB_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def config(tmp_path):
    """SQLite, or an emptied PostgreSQL database if MINILAB_TEST_POSTGRES gives its URL."""
    url = os.environ.get("MINILAB_TEST_POSTGRES")
    if not url:
        return Config(data_dir=tmp_path / "data")
    connection = await asyncpg.connect(url)
    await connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    await connection.close()
    return Config(data_dir=tmp_path / "data", database_url=url, secret="a secret for the tests")
