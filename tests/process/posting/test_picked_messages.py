"""What the bot reads in a message that a teacher picks from the Apps menu."""

import pytest

from bot.chat.message_command import MessageCommand
from bot.ui.cards import Card
from tests.process.posting.classroom import (
    ABOUT_A_LOGIT,
    ASKER,
    AUTHOR,
    ELSEWHERE,
    FORUM,
    LOGIT,
    OTHER,
    TEACHER,
    UNKNOWN,
    press,
    preview,
    public,
    send,
)
from tests.standin import payloads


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
