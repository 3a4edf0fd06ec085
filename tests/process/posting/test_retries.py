"""A post appears once, whatever fails and however often it is asked for."""

import asyncio

import pytest

from bot.chat import posting
from bot.features.teaching import answer_files
from quizzes.faq import saved
from tests.process.posting.classroom import (
    ASKER,
    AUTHOR,
    EVERY_ROUTE,
    FORUM,
    LOGIT,
    TEACHER,
    TEXT_CHANNEL,
    UNKNOWN,
    in_the_report,
    press,
    preview,
    public,
    send,
)
from tests.standin import payloads
from tests.standin.exchange import text_of
from tests.standin.server import ACTIVE_THREADS, POST, THREADS


@pytest.mark.parametrize(("channel", "people_in", "route"), EVERY_ROUTE)
@pytest.mark.parametrize(("status", "code"), [(400, 200000), (503, 0)])
async def test_a_post_that_failed_can_be_tried_again(
    discord, open_class, channel, people_in, route, status, code
):
    app = await open_class(channel, people_in)
    card = await discord.slash(ASKER, "ask", question=UNKNOWN)
    discord.fail("POST", route, status, code)
    assert (await press(discord, card, "faq_send")).private and not public(discord)
    assert len(await in_the_report(app)) == (status == 503)  # that one may have gone through
    await press(discord, card, "faq_send")
    [post], [sent] = public(discord), await in_the_report(app)
    assert (sent.channel_id, sent.message_id) == (int(post["channel_id"]), int(post["id"]))


@pytest.mark.parametrize(("channel", "people_in", "route"), EVERY_ROUTE)
async def test_a_post_answered_with_a_502_is_there_once_and_in_the_report(
    discord, open_class, channel, people_in, route
):
    app = await open_class(channel, people_in)
    discord.fail("POST", route, 502, after_accepting=True)
    await send(discord, LOGIT)
    [post], [sent] = public(discord), await in_the_report(app)
    assert (sent.question, sent.message_id) == (LOGIT, int(post["id"]))
    assert not any("pas confirmé" in text_of(it) for it in discord.messages)


@pytest.mark.parametrize(("channel", "people_in", "route"), EVERY_ROUTE[::2])
async def test_a_retry_finds_the_post_that_discord_did_not_confirm(
    discord, open_class, channel, people_in, route
):
    app = await open_class(channel | {"rate_limit_per_user": 3600}, people_in)
    card = await discord.slash(ASKER, "ask", question=UNKNOWN)
    discord.fail("POST", route, 502, after_accepting=True)
    for said in ("pas confirmé", "ne répond pas"):
        discord.fail("GET", ACTIVE_THREADS if route == THREADS else POST, 503)
        await press(discord, card, "faq_send")
        assert said in text_of([*discord.messages][-1])
    assert "C’est publié" in (await press(discord, card, "faq_send")).text
    [post], [sent] = public(discord), await in_the_report(app)
    assert sent.message_id == int(post["id"])
    assert "mode lent" in (await send(discord, f"{UNKNOWN} ni lait")).text


@pytest.mark.parametrize(("channel", "people_in", "route"), EVERY_ROUTE)
async def test_a_deleted_post_is_not_said_to_be_there(
    discord, open_class, channel, people_in, route
):
    app = await open_class(channel | {"rate_limit_per_user": 60}, people_in)
    card = await discord.slash(ASKER, "ask", question=UNKNOWN)
    await press(discord, card, "faq_send")
    assert "déjà dans le salon" in (await send(discord)).text
    [post] = public(discord)
    discord.messages.delete(post["id"])
    assert "mode lent" in (await send(discord)).text
    later = app.now() + 60
    app.clock = lambda: later
    await discord.click(card, next(it for it in card.ids if it.startswith("faq_send")))
    assert len(public(discord)) == 1


async def test_a_post_cut_short_by_a_kill_can_be_sent_again(discord, open_class, monkeypatch):
    async def killed(*arguments):
        stopped.set()
        raise asyncio.CancelledError

    await open_class(FORUM | {"rate_limit_per_user": 3600})
    card, stopped = await discord.slash(ASKER, "ask", question=UNKNOWN), asyncio.Event()
    with monkeypatch.context() as patch:
        patch.setattr(posting, "send_as_the_bot", killed)
        unanswered = asyncio.create_task(press(discord, card, "faq_send"))
        await stopped.wait()
        unanswered.cancel()
    await press(discord, card, "faq_send")
    assert len(public(discord)) == 1


async def test_a_bot_that_cannot_read_the_channel_says_only_what_it_knows(discord, open_class):
    everyone = discord.guild["roles"][0]
    everyone["permissions"] = str(int(everyone["permissions"]) & ~(1 << 16))  # the history
    await open_class()
    await send(discord)
    assert "l’a déjà publié" in (await send(discord)).text
    assert len(public(discord)) == 1 and not discord.requests["GET", POST]


async def test_a_double_tap_posts_once(discord, open_class):
    await open_class(FORUM)
    card = await discord.slash(ASKER, "ask", question=UNKNOWN)
    await asyncio.gather(*(press(discord, card, "faq_send") for _ in range(3)))
    assert len(public(discord)) == 1


async def test_an_older_preview_shows_that_it_was_used_and_posts_nothing_more(discord, open_class):
    await open_class()
    questions = [payloads.written_by(ASKER, LOGIT, it) for it in (900, 900, 901)]
    first, twin, second = [await preview(discord, it) for it in questions]
    for card in (first, second):
        await press(discord, card, "faq_show", **TEACHER)
        assert text_of(discord.now(card)).startswith("C’est publié")
    for card in (first, twin):
        assert "déjà dans le salon" in (await press(discord, card, "faq_show", **TEACHER)).text
    assert len(public(discord)) == 2


async def test_two_teachers_who_post_an_answer_at_once_notify_once(discord, open_class):
    app = await open_class()
    await send(discord)
    [sent], answer_id = await in_the_report(app), saved.new_id()
    await answer_files.replace(app, answer_id, "", saved.TypedAnswer(UNKNOWN, "Du sarrasin."))
    cards = [await discord.slash(it, "help", **TEACHER) for it in (AUTHOR, AUTHOR + 1)]
    button = f"own_post:{answer_id}:{sent.id}"
    replies = await asyncio.gather(*(discord.click(it, button, **TEACHER) for it in cards))
    assert sorted("Publiée dans le salon" in it.text for it in replies) == [False, True]
    assert discord.messages.notified == [(TEXT_CHANNEL["id"], ASKER)]
