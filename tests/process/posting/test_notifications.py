"""Whoever asked a question is notified of its answer, and nobody else is."""

import pytest

from bot.chat.slash import Slash
from bot.features import ask
from bot.ui.cards import Card
from quizzes.wording import Text
from tests.process.posting.classroom import (
    ABOUT_A_LOGIT,
    ASKER,
    AUTHOR,
    EVERY_ROUTE,
    FORUM,
    LOGIT,
    OTHER,
    TEACHER,
    TEXT_CHANNEL,
    UNKNOWN,
    in_the_report,
    press,
    preview,
    public,
    send,
)
from tests.standin.exchange import text_of


async def test_a_question_says_how_to_reach_its_asker(discord, open_class):
    """A Reply to the bot's post notifies only the bot."""
    await open_class()
    await send(discord)
    assert f"mentionnez <@{ASKER}>" in text_of(*public(discord))


@pytest.mark.parametrize(("channel", "people_in", "route"), EVERY_ROUTE)
async def test_the_asker_and_nobody_else_hears_of_the_answer(
    discord, open_class, channel, people_in, route
):
    app = await open_class(channel, people_in)
    await send(discord, f"{LOGIT} <@{OTHER}> @everyone")
    [post] = public(discord)
    joined = [(post["id"], ASKER)] if channel is FORUM else []
    assert discord.messages.notified == joined

    discord.channel = discord.threads.get(post["id"], TEXT_CHANNEL)
    card = await preview(discord, post)
    if not any(it.startswith("faq_show") for it in card.ids):
        card = await discord.click(card, card.ids[0], **TEACHER)
    assert [it.answered_at for it in await in_the_report(app)] == [None]
    await press(discord, card, "faq_show", **TEACHER)
    assert discord.messages.notified == [*joined, (post["channel_id"], ASKER)]
    assert all(it.answered_at for it in await in_the_report(app))


async def answer_the_latest(turn):
    [sent, *_] = await in_the_report(turn.app)
    return Card([f"C’est publié : {(await ask.answer_sent_question(turn, sent, 'logit')).url}"])


@pytest.mark.parametrize("thread_deleted", [False, True])
async def test_a_forum_question_is_answered_from_another_channel(
    discord, open_class, thread_deleted
):
    command = Slash("answer", Text("Test", "Test"), answer_the_latest)
    app = await open_class(FORUM, commands=[command])
    await send(discord)
    [question] = public(discord)
    if thread_deleted:
        discord.threads.clear()
    done = await discord.slash(AUTHOR, "answer", **TEACHER)
    _, answer = public(discord)
    assert (answer["channel_id"] == question["id"]) != thread_deleted
    assert done.text.endswith(f"/{answer['channel_id']}/{answer['id']}")
    assert UNKNOWN in text_of(answer) and ABOUT_A_LOGIT in text_of(answer)
    assert discord.messages.notified[1:] == [(answer["channel_id"], ASKER)]
    assert all(it.answered_at for it in await in_the_report(app))
