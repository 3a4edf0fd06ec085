"""What may not be posted: the bot's own limits, the channel's rules and Discord's refusals."""

import asyncio

import pytest

from tests.process.conftest import eventually
from tests.process.posting.classroom import (
    ASKER,
    EVERY_ROUTE,
    FORUM,
    LOGIT,
    OTHER,
    TEACHER,
    TEXT_CHANNEL,
    UNKNOWN,
    in_the_report,
    outcomes,
    press,
    preview,
    public,
    send,
)
from tests.standin import payloads
from tests.standin.exchange import text_of
from tests.standin.server import THREADS


async def test_cards_pressed_at_once_keep_to_the_limit(discord, open_class):
    await open_class()
    cards = [await discord.slash(ASKER, "ask", question=f"{LOGIT} {'!' * n}") for n in range(8)]
    await asyncio.gather(*(press(discord, it, "faq_show") for it in cards))
    await eventually(lambda: outcomes(discord) == len(cards))
    assert len(public(discord)) == 5


async def test_a_teacher_is_held_to_neither_the_limit_nor_slow_mode(discord, open_class):
    await open_class(people_in=TEXT_CHANNEL, channel=TEXT_CHANNEL | {"rate_limit_per_user": 60})
    for message_id in range(900, 907):
        card = await preview(discord, payloads.written_by(ASKER, LOGIT, message_id))
        assert not (await press(discord, card, "faq_show", **TEACHER)).private


@pytest.mark.parametrize(("channel", "people_in", "route"), EVERY_ROUTE)
async def test_a_learner_is_held_to_slow_mode(discord, open_class, channel, people_in, route):
    app = await open_class(channel | {"rate_limit_per_user": 3600}, people_in)
    await send(discord)
    refusal = await send(discord, f"{UNKNOWN} ni lait")
    assert "mode lent" in refusal.text and "60 minutes" in refusal.text
    await send(discord, person=OTHER)
    assert len(public(discord)) == 2
    later = app.now() + 3600
    app.clock = lambda: later
    await send(discord, f"{UNKNOWN} ni lait")
    assert len(public(discord)) == 3


async def test_a_question_is_short_and_holds_no_live_link(discord, open_class):
    await open_class(FORUM)
    assert "600 caractères" in (await send(discord, "a\n" * 1850)).text
    await send(
        discord, "crêpes Discord.gg/abc https://a.invalid [b](http://b.invalid)" + "\na" * 200
    )
    [thread] = discord.threads.values()
    text, _, _ = text_of(thread["message"]).rpartition("\n")  # the last line is the bot's
    assert text.startswith(f"**<@{ASKER}> demande") and text.count("\n") <= 12
    assert text.split().count("a") == 200
    for live in ("discord.gg/", "https://", "http://"):
        assert live not in f"{text} {thread['name']}".lower()


async def test_the_bot_is_no_way_into_a_locked_thread(discord, open_class):
    thread = payloads.thread(900, LOGIT)
    thread["thread_metadata"]["locked"] = True
    await open_class(FORUM, thread)
    assert "Vous ne pouvez pas" in (await send(discord)).text


@pytest.mark.parametrize(
    ("tags", "applied"),
    [
        (("Résolu", "Température"), ["2"]),
        (("✅ Solved", "Annonce", "Question résolue", "Non résolu"), ["4"]),
        (("Projet", "Température", "Autre"), ["3"]),
        (("RESOLU", "Fermé"), None),
    ],
)
async def test_a_new_question_is_not_tagged_as_solved(discord, open_class, tags, applied):
    await open_class(payloads.forum(tags, payloads.REQUIRE_TAG))
    reply = await send(discord)
    assert [it["applied_tags"] for it in discord.threads.values()] == ([applied] if applied else [])
    assert ("exige un tag" in reply.text) == (applied is None)


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (400, 200000, "modération"),
        (400, 200001, "modération"),
        (400, 20031, "titre"),
        (400, 160006, "trop de fils"),
        (400, 40067, "exige un tag"),
        (400, 240000, "lien"),
        (400, 50035, "50035"),
        (403, 50013, "« Voir le salon »"),
    ],
)
async def test_a_refusal_names_its_cause_and_is_logged(
    discord, open_class, caplog, status, code, cause
):
    app = await open_class(FORUM)
    discord.fail("POST", THREADS, status, code)
    refusal = await send(discord)
    assert cause in refusal.text and ("Voir le salon" in refusal.text) == (status == 403)
    assert str(code) in caplog.text and "crêpes" not in caplog.text
    assert await in_the_report(app) == []
