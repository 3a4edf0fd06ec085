"""simcord holds timers back while work is under way, so progress is tested over real sockets."""

import asyncio
from contextlib import closing

import pytest

from bot.llm import queue as llm
from tests.process.conftest import eventually
from tests.small_network import SmallNetwork
from tests.standin import payloads
from tests.standin.server import CALLBACK, FOLLOW_UP


@pytest.fixture
async def network(start, monkeypatch):
    monkeypatch.setattr(llm, "REPORT_EVERY", 0.3)
    network, app = SmallNetwork(), await start()
    with closing(llm.LlmQueue(network)) as app.llm:
        yield network


async def test_progress_and_place_show_while_the_quiz_goes_on(discord, network):
    network.delay = 0.1
    network.running.clear()
    jobs = [
        asyncio.ensure_future(discord.slash(user, "generate", model="llm", temperature="0"))
        for user in (7, 8)
    ]
    await discord.answer(await discord.slash(9, "quiz"))
    assert not any(job.done() for job in jobs)
    network.running.set()
    first, second = sorted(await asyncio.gather(*jobs), key=lambda job: job.finished_in)
    assert "Le modèle écrit" in first.progress[0]
    draft = first.progress[-1].partition("\n> ")[2]
    assert draft.endswith("▌")
    assert draft[:5] in first.text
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
    await eventually(lambda: discord.requests["DELETE", FOLLOW_UP] == 1)


async def test_a_deferral_whose_answer_was_lost_still_gets_its_card(discord, network):
    network.delay = 0.05
    discord.fail("POST", CALLBACK, 502, after_accepting=True)
    assert "Ça va" in (await discord.slash(7, "generate", model="llm", temperature="0")).text
