"""Whatever was shown is in the database, however the process ends."""

import asyncio
import signal
from random import Random

from tests.process.conftest import LONG

LEARNERS, ROUNDS = (200, 50) if LONG else (30, 2)


async def study(discord, learner, shown):
    """Answer until cancelled, noting each verdict that came back."""
    while True:
        card = await discord.slash(learner, "quiz")
        if card.ids and card.ids[0].startswith("answer"):
            _, attempt, position, _ = card.ids[0].split(":")
            feedback = await discord.answer(card)
            if feedback.text.startswith(("### ✅", "### ❌")):
                shown[int(attempt), int(position)] = "✅" in feedback.text.splitlines()[0]


async def stop_while_studying(bot, discord, shown, how, extra):
    discord.check = False  # checking each payload would make the stand-in itself miss deadlines
    await bot.start()
    before = len(shown)
    learners = [asyncio.ensure_future(study(discord, 1000 + n, shown)) for n in range(LEARNERS)]
    async with asyncio.timeout(30):
        while len(shown) < before + extra:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    code = await bot.stop(how)
    await asyncio.sleep(0.05)
    for learner in learners:
        learner.cancel()
    await asyncio.gather(*learners, return_exceptions=True)
    return code


def check_database(bot, shown):
    rows = bot.sql("SELECT attempt_id, position, correct FROM answers")
    stored = {(attempt, position): bool(correct) for attempt, position, correct in rows}
    assert len(stored) == len(rows)
    assert shown.items() <= stored.items()
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]
    assert not bot.sql(
        "SELECT id FROM attempts WHERE (answered, score) != "
        "(SELECT count(*), coalesce(sum(correct), 0) FROM answers WHERE attempt_id = attempts.id)"
    )
    passed = bot.sql("SELECT DISTINCT learner_id FROM attempts WHERE score = length ORDER BY 1")
    assert passed == bot.sql("SELECT learner_id FROM completions ORDER BY 1")
    return stored


async def test_kill_9_loses_nothing_that_was_shown(bot, discord):
    shown, rng = {}, Random(9)
    for _ in range(ROUNDS):
        await stop_while_studying(bot, discord, shown, signal.SIGKILL, rng.randint(1, 2 * LEARNERS))
    stored = check_database(bot, shown)
    print(f"{ROUNDS} kills, {LEARNERS} learners: {len(shown)} results shown, {len(stored)} stored")


async def test_sigterm_finishes_the_work_in_flight(bot, discord):
    shown = {}
    assert await stop_while_studying(bot, discord, shown, signal.SIGTERM, LEARNERS // 2) == 0
    assert check_database(bot, shown) == shown
    assert "Traceback" not in bot.log
