import os

import pytest

from tests.standin.process import Bot
from tests.standin.server import StandIn

# `make soak` sets this, to run the same tests at full size.
LONG = bool(os.environ.get("MINILAB_TEST_LONG"))


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
async def bot(discord, tmp_path):
    async with Bot(discord, tmp_path) as bot:
        yield bot
