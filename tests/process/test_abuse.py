import asyncio
import sys
import threading

import pytest

from bot.runtime.limits import InFlight
from tests.process.conftest import LONG, eventually


async def test_a_flood_is_refused_and_others_are_served_before_it_ends(start, discord):
    discord.check = False
    app = await start()
    card = await discord.slash(6, "generate", frequency_penalty="0,5")
    heavy = f"faults:{card.ids[0].split(':')[1]}"
    # The heavy worker is held, so that the order of events does not depend on the machine's speed.
    released = threading.Event()
    holding = asyncio.ensure_future(app.workers.heavy(released.wait))
    try:
        flood = [asyncio.ensure_future(discord.click(card, heavy, wait=60)) for _ in range(200)]
        assert "Tirage au sort" in (await discord.slash(7, "generate")).text
        await eventually(lambda: sum(not it.done() for it in flood) <= InFlight.MOST_EACH, 30)
        assert all("⚠️" in it.result().text for it in flood if it.done())
    finally:
        released.set()
        await holding
    accepted = [it for it in await asyncio.gather(*flood) if "⚠️" not in it.text]
    assert len(accepted) == InFlight.MOST_EACH <= 12


@pytest.mark.skipif(not LONG or sys.platform != "linux", reason="`make soak` runs it, on Linux")
async def test_memory_is_flat_over_100_000_interactions(bot, discord):
    discord.check = False
    await bot.start()

    async def visit(learner):
        temperature = str(0.5 + learner % 1499 / 1000)
        card = await discord.slash(learner, "generate", temperature=temperature)
        await discord.click(card, card.ids[1])
        await discord.slash(learner, "temperature", temperature=temperature)
        await discord.answer(await discord.slash(learner, "quiz"))

    megabytes = []
    for first in range(1000, 21_000, 2000):
        for batch in range(first, first + 2000, 50):
            await asyncio.gather(*map(visit, range(batch, batch + 50)))
        megabytes.append(round(bot.megabytes))
    print("MB after each 10,000 interactions:", megabytes)
    assert megabytes[-1] - megabytes[4] <= 5
