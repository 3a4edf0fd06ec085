import asyncio
import os
import sys
from contextlib import AsyncExitStack

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import open_app
from bot.chat.serving import serve
from bot.config import Config
from bot.features.catalogue import COMMANDS
from tests.journeys.harness import give_a_database
from tests.standin import payloads
from tests.standin.forking import ForkedBot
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
    kind = ForkedBot if sys.platform == "linux" and not LONG else Bot
    async with kind(discord, tmp_path) as bot:
        yield bot


@pytest.fixture
async def start(discord, tmp_path, monkeypatch):
    """`await start()` serves the stand-in from within this process, and gives the App."""
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)

    async def stop(serving):
        serving.cancel()
        await asyncio.wait([serving])

    async def start(commands=COMMANDS, **settings):
        place = {"gateway_url": discord.gateway.url, "course_guilds": (payloads.GUILD,)}
        config = Config(data_dir=tmp_path, **place, **settings)
        give_a_database(config)
        app = await stack.enter_async_context(open_app(config))
        stack.push_async_callback(stop, asyncio.ensure_future(serve(app, commands, payloads.TOKEN)))
        await asyncio.wait_for(discord.gateway.connected.wait(), 30)
        return app

    async with AsyncExitStack() as stack:
        yield start


async def eventually(condition, seconds=5):
    """For what the bot does after its answer."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
