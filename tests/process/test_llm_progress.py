"""simcord holds timers back while work is under way, so progress is tested over real sockets."""

import asyncio
from contextlib import closing

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import open_app
from bot.chat.serving import serve
from bot.config import Config
from bot.features.catalogue import COMMANDS
from bot.llm import queue as llm
from tests.small_network import SmallNetwork
from tests.standin import payloads
from tests.standin.server import CALLBACK, FOLLOW_UP


@pytest.fixture
async def network(discord, tmp_path, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(llm, "REPORT_EVERY", 0.3)
    config = Config(
        data_dir=tmp_path, gateway_url=discord.gateway.url, course_guilds=(payloads.GUILD,)
    )
    network = SmallNetwork()
    async with open_app(config) as app:
        with closing(llm.LlmQueue(network)) as app.llm:
            serving = asyncio.ensure_future(serve(app, COMMANDS, payloads.TOKEN))
            await discord.gateway.connected.wait()
            yield network
            serving.cancel()
            await asyncio.wait([serving])


async def test_progress_and_place_show_while_the_quiz_goes_on(discord, network):
    network.delay = 0.1
    jobs = [
        asyncio.ensure_future(discord.slash(user, "generate", model="llm", temperature="0"))
        for user in (7, 8)
    ]
    await discord.answer(await discord.slash(9, "quiz"))
    assert not any(job.done() for job in jobs)
    first, second = sorted(await asyncio.gather(*jobs), key=lambda job: job.finished_in)
    assert "Le modèle écrit" in first.progress[0]
    assert len(first.progress) <= first.finished_in / llm.REPORT_EVERY
    assert second.progress.count("⏳ En attente : 1 personne devant vous.") == 1
    assert second.message["flags"] & payloads.EPHEMERAL


async def test_the_time_limit_leaves_the_clicked_card(discord, network, monkeypatch):
    card = await discord.slash(7, "generate", model="llm", temperature="0")
    monkeypatch.setattr(llm, "TIME_LIMIT", 0.8)
    network.delay = 0.1
    refusal = await discord.click(card, card.ids[0])
    assert "dépassé son temps" in refusal.text
    assert refusal.message["id"] != card.message["id"]
    await asyncio.sleep(0.2)
    assert discord.requests["DELETE", FOLLOW_UP] == 1


async def test_a_deferral_whose_answer_was_lost_still_gets_its_card(discord, network):
    network.delay = 0.05
    discord.fail("POST", CALLBACK, 502, after_accepting=True)
    assert "Ça va" in (await discord.slash(7, "generate", model="llm", temperature="0")).text
