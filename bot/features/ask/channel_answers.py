"""Posting an answer in the channel: to share it, or in reply to someone's question."""

from bot.chat import posting
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.posting import Place
from bot.chat.relaying import url_of
from bot.chat.turn import Turn
from bot.features.ask import inquiries
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import plain_title, posted_answer
from bot.features.ask.answering import askers_card, message_link
from bot.features.ask.choice_cards import echoed
from bot.store import sent_questions
from bot.store.asking import Inquiry
from bot.store.sent_questions import SentQuestion
from bot.ui import markdown as md
from bot.ui.cards import Block, Card, Row
from quizzes.faq.catalogue import Entry
from quizzes.faq.spelling import words_of
from quizzes.wording import Text

ASKED = Text("**{who} a demandé :**", "**{who} asked:**")
SHARES = Text("**{who} partage une réponse**", "**{who} shares an answer**")
REPLIES = Text("**{who}** répond à {link}", "**{who}** has replied to {link}")
REPLIES_TO_ASKER = Text(
    "{asker}, **{who}** répond à {link}", "{asker}, **{who}** has replied to {link}"
)
YOUR_QUESTION = Text("votre question", "your question")


@on(Action.SHOW)
async def show(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    inquiry = await inquiries.load(turn, inquiry_id)
    entry = await inquiries.entry_of(turn, answer_id, inquiry)
    if inquiry.message_id:
        place = await _answer_message(turn, entry, inquiry, inquiry.message_id)
        return posting.confirmation(turn, place)
    kept = await _without_share_button(turn, entry, inquiry)
    return posting.confirmation(turn, await _share(turn, entry, inquiry), *kept)


async def answer_sent_question(turn: Turn, sent: SentQuestion, answer_id: str) -> Place:
    """Post an answer beside a question, from any channel of its server, and mention the asker.

    If the question's thread is gone, the answer goes to the lesson's channel.
    """
    entry = await inquiries.entry_of(turn, answer_id, Inquiry())
    is_the_title = words_of(sent.question) == words_of(plain_title(turn.say, entry.answer.title))
    echo = None if is_the_title else echoed(sent.question)
    heading = md.lines(_to_asker(turn, sent.learner_id, url_of(sent)), echo)
    card = await _card(turn, entry, Inquiry(), heading)
    place = await posting.post(
        turn, card, sent.question, channel_id=sent.channel_id, notify=sent.learner_id
    )
    with posting.logging_store_errors():
        await turn.app.db.write(sent_questions.note_answered, sent.id, turn.app.now())
    return place


async def _share(turn: Turn, entry: Entry, inquiry: Inquiry) -> Place:
    say, who = turn.say, turn.interaction.user.mention
    title = plain_title(say, entry.answer.title)
    question = inquiry.question if inquiry.is_answered_by(entry.answer.id) else None
    if question and question != title:
        heading = md.lines(say(ASKED, who=who), echoed(question))
    else:
        heading = say(SHARES, who=who)
    return await posting.post(turn, await _card(turn, entry, inquiry, heading), question or title)


async def _without_share_button(turn: Turn, entry: Entry, inquiry: Inquiry) -> list[Block]:
    """The learner's own card without its share button, to show again once it is shared."""
    card = await askers_card(turn, entry, inquiry)
    used = Action.SHOW.id(entry.answer.id, inquiry.id)
    return [
        Row(*(button for button in it.buttons if button.id != used)) if isinstance(it, Row) else it
        for it in card.blocks
    ]


async def _answer_message(turn: Turn, entry: Entry, inquiry: Inquiry, message_id: int) -> Place:
    """Post the answer to a message, which is in the same channel as the private preview."""
    app, interaction = turn.app, turn.interaction
    guild_id, channel_id = interaction.guild_id, interaction.channel_id or 0
    asker = inquiry.asker_id if inquiry.asker_id != turn.user_id else None
    if asker:
        heading = _to_asker(turn, asker, Place(guild_id, channel_id, message_id).url)
    else:
        link = message_link(turn, message_id)
        heading = turn.say(REPLIES, who=interaction.user.mention, link=link)
    card = await _card(turn, entry, inquiry, heading)
    place = await posting.post(turn, card, "", channel_id=channel_id, notify=asker)
    with posting.logging_store_errors():
        # In a forum post, answering any of the asker's messages answers their question.
        for post_id in (message_id, channel_id):
            sent = await app.db.read(sent_questions.posted_as, guild_id or 0, post_id, app.now())
            if sent and sent.learner_id == inquiry.asker_id:
                await app.db.write(sent_questions.note_answered, sent.id, app.now())
    return place


def _to_asker(turn: Turn, asker_id: int, url: str | None) -> str:
    link, who = md.link(turn.say(YOUR_QUESTION), url), turn.interaction.user.mention
    return turn.say(REPLIES_TO_ASKER, asker=f"<@{asker_id}>", who=who, link=link)


async def _card(turn: Turn, entry: Entry, inquiry: Inquiry, heading: str) -> Card:
    return await inquiries.running_demo(
        turn, entry, inquiry, lambda: posted_answer(turn.say, entry, inquiry, heading)
    )
