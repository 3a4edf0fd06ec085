"""Many people at once: each is acknowledged in time, and then served."""

import asyncio

import pytest

from bot.chat.slash import Slash
from bot.runtime import connections
from bot.ui.cards import Attachment, Card
from quizzes.wording import Text
from tests.process.conftest import eventually
from tests.standin.server import CALLBACK, MEMBER

ANY = Text("Test", "Test")


async def test_slow_uploads_leave_connections_for_acknowledgements(discord, start, monkeypatch):
    async def file(turn):
        return Card([Attachment("file.txt", b"x")])

    async def line(turn):
        return Card(["done"])

    monkeypatch.setattr(connections, "_CONNECTIONS", 5)  # the gateway takes one
    await start([Slash("file", ANY, file, enrols=False), Slash("line", ANY, line, enrols=False)])
    discord.takes_uploads.clear()
    uploads = [asyncio.ensure_future(discord.slash(user, "file")) for user in range(1000, 1004)]
    try:
        await eventually(lambda: discord.requests["POST", CALLBACK] == len(uploads))
        for _ in range(3):  # the first may overtake an upload that has yet to start
            assert (await discord.slash(7, "line")).text == "done"
        assert not any(upload.done() for upload in uploads)
    finally:
        discord.takes_uploads.set()
    assert all(card.files for card in await asyncio.gather(*uploads))


@pytest.mark.parametrize("announced", [True, False], ids=["with headers", "with 429s alone"])
async def test_a_class_that_starts_in_dms_waits_for_its_look_ups(discord, start, announced):
    async def where(turn):
        return Card([f"in class: {turn.in_class}"])

    await start([Slash("where", ANY, where)])
    discord.in_dm = True
    # Thirty look-ups then take 3.5 s, which is past Discord's deadline for a first response.
    discord.limit("GET", MEMBER, requests=5, seconds=0.7, announced=announced)
    twice_each = [*range(1000, 1030)] * 2
    cards = await asyncio.gather(*(discord.slash(user, "where", wait=30) for user in twice_each))
    assert {card.text for card in cards} == {"in class: True"}
    assert discord.requests["GET", MEMBER] - discord.rate_limited == 30
