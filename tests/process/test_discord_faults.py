"""Races, and Discord misbehaving. The learner can always carry on."""

import asyncio
import re

from tests.standin import payloads
from tests.standin.people import TEACHER
from tests.standin.server import CALLBACK, COMMANDS, MESSAGE


async def test_taps_at_once_and_stale_cards_count_once(bot, discord):
    await bot.start()
    phone, laptop = await asyncio.gather(discord.slash(7, "quiz"), discord.slash(7, "quiz"))
    assert phone.ids == laptop.ids
    taps = await asyncio.gather(
        *(discord.click(card, it) for card in (phone, laptop) for it in card.ids[:4])
    )
    assert len({tap.text for tap in taps}) == 1
    assert (await discord.answer(laptop)).text == taps[0].text
    assert "n’existe plus" in (await discord.click(phone, phone.ids[0], user_id=8)).text
    assert bot.sql("SELECT count(*) FROM answers") == [(1,)]


async def test_500_votes_make_few_edits_and_the_reveal_counts_those_accepted(bot, discord):
    discord.check = False
    await bot.start()
    card = await discord.slash(1, "live", question="top-k-freed", **TEACHER)

    def votes(voters):
        return [discord.click(card, card.ids[voter % 4], user_id=voter) for voter in voters]

    early = await asyncio.gather(*votes(range(1000, 1450)))
    reveal = discord.click(card, card.ids[-1], **TEACHER)
    result, *late = await asyncio.gather(reveal, *votes(range(2000, 2050)))
    accepted = sum("Votre vote" in vote.text for vote in [*early, *late])
    assert int(re.search(r"réponses : \d+ sur (\d+)", result.text)[1]) == accepted >= 450
    edits = discord.requests["PATCH", MESSAGE]
    assert 1 <= edits <= 2 + (result.sent_at - card.sent_at + result.finished_in) / 2
    await asyncio.sleep(2.1)
    assert discord.requests["PATCH", MESSAGE] == edits


async def test_refused_replies(bot, discord):
    await bot.start()
    for status in (429, 503):
        discord.fail("POST", CALLBACK, status)
        assert "Le prochain token" in (await discord.slash(7, "temperature")).text

    card = await discord.slash(7, "quiz")
    discord.fail("POST", CALLBACK, 404, code=10062)  # the interaction has expired
    await asyncio.gather(discord.click(card, card.ids[0], wait=1.5), return_exceptions=True)
    card = await discord.slash(7, "quiz")
    assert "Question 2 sur 3" in card.text

    discord.fail("POST", CALLBACK, 404, code=10008)  # the card has been deleted
    feedback = await discord.answer(card)
    assert feedback.message["id"] != card.message["id"]
    assert "Votre réponse" in feedback.text

    discord.fail("POST", CALLBACK, 403, code=50013)
    assert "refusé d’afficher" in (await discord.slash(7, "generate", prompt="un secret")).text

    code = re.search(r"MINILAB-\S+-\w+", (await discord.slash(7, "progress")).text)[0]
    await discord.slash(8, "restore", code=code)
    key = (bot.data_dir / "secret.key").read_text().strip()
    assert "Discord refused a reply" in bot.log
    assert not [
        it
        for it in (payloads.TOKEN, "interaction-token", key, code[-16:], "un secret")
        if it in bot.log
    ]


async def test_the_gateway_resumes_and_identifies_again(bot, discord):
    await bot.start()
    card = await discord.slash(7, "quiz")
    await discord.gateway.drop(resumable=True)
    await asyncio.wait_for(discord.gateway.connected.wait(), 10)
    feedback = await discord.answer(card)
    await discord.gateway.drop(resumable=False)
    await asyncio.wait_for(discord.gateway.connected.wait(), 15)
    assert "Question 2 sur 3" in (await discord.answer(feedback)).text
    assert discord.gateway.logins == {"identify": 2, "resume": 1}
    assert discord.requests["PUT", COMMANDS] == 1


async def test_commands_are_sent_only_when_they_differ(bot, discord):
    for emptied, sent in ((False, 1), (False, 1), (True, 2)):
        discord.commands = [] if emptied else discord.commands
        await (await bot.start()).stop()
        assert discord.requests["PUT", COMMANDS] == sent


async def test_a_gateway_that_is_down_at_the_start_gets_a_clear_line(bot, discord):
    code, output = await bot.verb("run", MINILAB_DISCORD_GATEWAY_URL=f"{discord.gateway.url}-down")
    assert (code, "Traceback" in output) == (1, False)
    assert "gateway cannot be reached" in output.splitlines()[-1]
