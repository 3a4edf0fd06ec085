"""Acknowledgements come before work, and before other requests."""

import asyncio

from bot.chat.slash import Slash
from bot.ops import rush
from bot.ui.cards import Attachment, Card
from quizzes.wording import Text
from tests.standin.server import CALLBACK

ANY = Text("Test", "Test")


async def test_a_crowd_is_acknowledged_before_it_is_served(discord, start, monkeypatch):
    acknowledged_by_then = []

    async def work(turn):
        acknowledged_by_then.append(discord.requests["POST", CALLBACK])
        return Card(["done"])

    monkeypatch.setattr(rush, "CROWD", 4)
    await start([Slash("work", ANY, work, enrols=False)])
    cards = await asyncio.gather(*(discord.slash(user, "work") for user in range(1000, 1020)))
    assert {card.text for card in cards} == {"done"}
    assert min(acknowledged_by_then[4:]) >= 20 - 4


async def test_slow_uploads_leave_connections_for_acknowledgements(discord, start, monkeypatch):
    async def file(turn):
        return Card([Attachment("file.txt", b"x")])

    async def line(turn):
        return Card(["done"])

    monkeypatch.setattr(rush, "_CONNECTIONS", 5)  # the gateway takes one
    await start([Slash("file", ANY, file, enrols=False), Slash("line", ANY, line, enrols=False)])
    discord.seconds_an_upload = 1.5
    uploads = [asyncio.ensure_future(discord.slash(user, "file")) for user in range(1000, 1004)]
    await asyncio.sleep(0.3)
    assert (await discord.slash(7, "line")).text == "done"
    assert not any(upload.done() for upload in uploads)
    await asyncio.gather(*uploads)
