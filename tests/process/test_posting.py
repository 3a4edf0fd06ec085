"""Posting for someone: limits, Discord's refusals, and who hears of an answer."""

import asyncio

import pytest

from bot.chat import posting
from bot.chat.message_command import MessageCommand
from bot.chat.slash import Slash
from bot.features import ask
from bot.features.catalogue import COMMANDS
from bot.features.teaching import answer_files
from bot.store import sent_questions
from bot.ui.cards import Card
from quizzes.faq import saved
from quizzes.wording import Text
from tests import discord_limits as limits
from tests.process.conftest import eventually
from tests.standin import payloads
from tests.standin.exchange import text_of
from tests.standin.server import ACTIVE_THREADS, POST, THREADS, WEBHOOK

ASKER, OTHER, AUTHOR = 7, 8, 1
TEACHER = {"permissions": payloads.MANAGE_SERVER}
UNKNOWN = "une recette de crêpes sans gluten"
LOGIT, ABOUT_A_LOGIT = "c quoi un logit", "Un logit est la note"
TEXT_CHANNEL, FORUM, ELSEWHERE = payloads.channel(), payloads.forum(), payloads.other_channel()
EVERY_ROUTE = [
    pytest.param(TEXT_CHANNEL, TEXT_CHANNEL, WEBHOOK, id="in the channel"),
    pytest.param(TEXT_CHANNEL, ELSEWHERE, POST, id="from elsewhere"),
    pytest.param(FORUM, ELSEWHERE, THREADS, id="to a forum"),
]


@pytest.fixture
def open_class(discord, start):
    async def open_class(channel=TEXT_CHANNEL, people_in=ELSEWHERE, commands=()):
        discord.guild["channels"][0] = channel
        discord.channel = people_in
        app = await start([*COMMANDS, *commands])
        for person in (ASKER, OTHER):  # so that no welcome note is on its way during a test
            await discord.slash(person, "help")
        await eventually(lambda: discord.requests["POST", WEBHOOK] == 2)
        return app

    return open_class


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


async def test_a_question_says_how_to_reach_its_asker(discord, open_class):
    """A Reply to the bot's post notifies only the bot."""
    await open_class()
    await send(discord)
    assert f"mentionnez <@{ASKER}>" in text_of(*public(discord))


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


@pytest.mark.parametrize(
    ("title", "first_message"),
    [("C’est quoi un logit ?", "Tout est dans le titre"), ("Petite question", LOGIT)],
)
async def test_a_forum_post_is_read_with_its_title(discord, open_class, title, first_message):
    await open_class(FORUM, payloads.thread(900, title) | {"owner_id": str(ASKER)})
    card = await preview(discord, payloads.written_by(ASKER, first_message, 900, 900))
    assert ABOUT_A_LOGIT in card.text
    await press(discord, card, "faq_show", **TEACHER)
    assert discord.messages.notified == [("900", ASKER)]


async def test_a_forward_is_read_and_whoever_forwarded_it_is_told(discord, open_class):
    await open_class()
    card = await preview(discord, payloads.forwarded_by(ASKER, payloads.written_by(OTHER, LOGIT)))
    assert ABOUT_A_LOGIT in card.text
    await press(discord, card, "faq_show", **TEACHER)
    assert discord.messages.notified == [(ELSEWHERE["id"], ASKER)]


async def test_the_bots_own_post_is_read_as_it_was_typed(discord, open_class):
    await open_class()
    await send(discord, "que fait top_p=0.5 ?")
    as_typed = await preview(discord, payloads.written_by(ASKER, "que fait top_p=0.5 ?"))
    as_posted = await preview(discord, *public(discord))
    assert "top-p 0,5\nLe noyau compte 4 tokens" in as_typed.text
    assert as_posted.text.split("\n")[1:] == as_typed.text.split("\n")[1:]


async def test_the_bot_is_no_way_into_a_locked_thread(discord, open_class):
    thread = payloads.thread(900, LOGIT)
    thread["thread_metadata"]["locked"] = True
    await open_class(FORUM, thread)
    assert "Vous ne pouvez pas" in (await send(discord)).text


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


async def test_a_reply_comes_with_its_question_as_far_as_discord_gives_it(discord, open_class):
    async def describe(turn, picked):
        return Card(
            [f"{picked.text} ← {picked.replies_to.author_id} {picked.replies_to.whole_text}"]
        )

    async def described(message):
        return (await discord.apps_menu(AUTHOR, "Describe", message, **TEACHER)).text

    await open_class(FORUM, commands=[MessageCommand("Describe", describe)])
    question = f"{UNKNOWN}, avec top_p " + "et du lait " * 10 + "?"
    await send(discord, question)
    [post], [thread] = public(discord), discord.threads.values()
    discord.channel = thread
    for reply in (payloads.reply_by(AUTHOR, "Non", post), payloads.written_by(AUTHOR, "Non")):
        assert await described(reply) == f"Non ← {ASKER} {question}"

    discord.channel = payloads.thread(800, "Le titre") | {"owner_id": str(OTHER)}
    first = payloads.written_by(OTHER, "Discord cache ce texte", 800, 800)
    for reply in (payloads.reply_by(AUTHOR, "Non", first), payloads.written_by(AUTHOR, "Non")):
        assert await described(reply) == f"Non ← {OTHER} Le titre"
