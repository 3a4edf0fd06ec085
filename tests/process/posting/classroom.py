"""The people, channels and steps that the tests of posting share."""

import pytest

from bot.store import sent_questions
from tests import discord_limits as limits
from tests.process.conftest import eventually
from tests.standin import payloads
from tests.standin.exchange import text_of
from tests.standin.people import TEACHER
from tests.standin.server import POST, THREADS, WEBHOOK

ASKER, OTHER, AUTHOR = 7, 8, 1
UNKNOWN = "une recette de crêpes sans gluten"
LOGIT, ABOUT_A_LOGIT = "c quoi un logit", "Un logit est la note"
TEXT_CHANNEL, FORUM, ELSEWHERE = payloads.channel(), payloads.forum(), payloads.other_channel()
EVERY_ROUTE = [
    pytest.param(TEXT_CHANNEL, TEXT_CHANNEL, WEBHOOK, id="in the channel"),
    pytest.param(TEXT_CHANNEL, ELSEWHERE, POST, id="from elsewhere"),
    pytest.param(FORUM, ELSEWHERE, THREADS, id="to a forum"),
]


def public(discord):
    return [it for it in discord.messages if not it["flags"] & limits.EPHEMERAL]


async def press(discord, card, action, **who):
    """Waits for the private reply that follows a post, by when all is recorded."""
    [button] = [it for it in card.ids if it.startswith(action)]
    before = outcomes(discord)
    reply = await discord.click(card, button, **who)
    if not reply.private:
        await eventually(lambda: outcomes(discord) > before)
    return reply


def outcomes(discord):
    return sum(text_of(it).startswith(("C’est publié", "⚠️")) for it in discord.messages)


async def send(discord, question=UNKNOWN, person=ASKER, **who):
    card = await discord.slash(person, "ask", question=question, **who)
    if not any(it.startswith("faq_send") for it in card.ids):
        card = await press(discord, card, "faq_not_mine", **who)
    return await press(discord, card, "faq_send", **who)


async def preview(discord, message):
    return await discord.apps_menu(AUTHOR, "Répondre avec MiniLab", message, **TEACHER)


async def in_the_report(app):
    return await app.db.read(sent_questions.recent, payloads.GUILD, app.now())
