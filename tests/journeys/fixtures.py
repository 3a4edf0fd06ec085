"""The whole bot and its people, for any test."""

import logging
from contextlib import closing

import aiosqlite
import pytest

from bot.llm.queue import LlmQueue
from tests.journeys.harness import World
from tests.small_network import SmallNetwork


async def _call_in_this_thread(connection, function, /, *arguments, **options):
    return function(*arguments, **options)


@pytest.fixture
async def world(config, caplog, monkeypatch):
    """A test that expects an error to be logged clears `caplog` once it has checked it."""
    # aiosqlite changes thread several times for each statement, and simcord tracks every change,
    # which took a fifth of a journey's time. The store's tests and the process tests keep it.
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _call_in_this_thread)
    async with World(config) as world:
        yield world
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert not [record for record in errors if record.name.startswith(("bot", "discord"))]


@pytest.fixture
def learner(world):
    return world.people[0]


@pytest.fixture
def teacher(world):
    return world.people[-1]


@pytest.fixture
def other(world):
    return world.people[1]


@pytest.fixture
def network(world):
    """Gives the bot a small stand-in for the LLM's network."""
    network = SmallNetwork()
    with closing(LlmQueue(network)) as world.app.llm:
        yield network
