"""Showing an answer to the channel, and sending it a question that has none."""

from bot.chat import sharing
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features.ask import inquiries
from bot.features.ask import wording as text
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import plain_title, posted_answer
from bot.features.ask.answering import message_link
from bot.features.ask.choice_cards import echoed
from bot.store import asking, sent_questions
from bot.store.asking import Inquiry
from bot.store.sent_questions import SentQuestion
from bot.ui import markdown as md
from bot.ui.cards import Button, Card, Field, Form, Row, notice
from quizzes.questions import discord_length
from quizzes.wording import Text

_LONGEST_POST = 3800  # of a card's 4,000 characters
_LONGEST_IN_FORM = 1500  # so that it fits a post, however much of it needs escaping

ASKS = Text("**{who} demande :**", "**{who} asks:**")
ASKED = Text("**{who} a demandé :**", "**{who} asked:**")
SHOWS = Text("**{who} partage une réponse**", "**{who} shares an answer**")
REPLIES = Text("**{who}** répond à {link}", "**{who}** replies to {link}")
BACK = Text("Revoir la réponse", "Back to the answer")
ALREADY_SENT = Text(
    "Cette question est déjà dans le salon.", "This question is in the channel already."
)
FORGOTTEN = Text(
    "Le bot n’a plus votre question : il ne la garde qu’un jour. Écrivez-la de nouveau.",
    "The bot no longer has your question: it keeps it for one day. Write it again.",
)
TOO_LONG = Text(
    "Cette question est trop longue pour une carte. Résumez-la, ou écrivez-la vous-même dans le "
    "salon.",
    "This question is too long for a card. Sum it up, or write it in the channel yourself.",
)
EMPTY = Text("Votre question est vide.", "Your question is empty.")
WRITE = Text("Écrire ma question", "Write my question")
RETRY = Text("Réessayer", "Try again")


@on(Action.SHOW)
async def show(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    say, who = turn.say, turn.interaction.user.mention
    inquiry = await inquiries.load(turn, inquiry_id)
    entry = await inquiries.entry_of(turn, answer_id, inquiry)
    title = plain_title(say, entry.answer.title)
    question = inquiry.question if inquiry.is_answered_by(answer_id) else None
    if inquiry.message_id:
        heading = say(REPLIES, who=who, link=message_link(turn, inquiry.message_id))
    elif question and question != title:
        heading = md.lines(say(ASKED, who=who), echoed(question))
    else:
        heading = say(SHOWS, who=who)

    async def card() -> Card:
        return await inquiries.running_demo(
            turn, entry, inquiry, lambda: posted_answer(say, entry, inquiry, heading)
        )

    back = Row(Button(say(BACK), Action.OPEN.id(answer_id, inquiry.id)))
    return await sharing.share(turn, question or title, card, back, here=bool(inquiry.message_id))


@on(Action.SEND)
async def send(turn: Turn, inquiry_id: int) -> Reply:
    return await _send(turn, await inquiries.load(turn, inquiry_id))


@on(Action.WRITE, opens_form=True)
async def write(turn: Turn) -> Reply:
    sharing.check_can_share(turn)
    say = turn.say
    question = Field(
        "question",
        say(text.YOUR_QUESTION),
        say(text.WHO_SEES),
        long=True,
        required=True,
        max_length=_LONGEST_IN_FORM,
    )
    return Form(say(text.ASK_CHANNEL), Action.WRITTEN.id(), [question])


@on(Action.WRITTEN)
async def written(turn: Turn) -> Reply:
    """If it cannot be posted, what was typed waits behind a button."""
    if not (question := inquiries.tidied(turn.fields.get("question", ""))):
        raise Refusal(_write_again(turn, EMPTY))
    inquiry = await inquiries.save(turn, Inquiry(question=question))
    try:
        return await _send(turn, inquiry)
    except Refusal as refusal:
        if isinstance(refusal.message, Card):
            raise
        why = turn.say(refusal.message, **refusal.values)
        retry = Button(turn.say(RETRY), Action.SEND.id(inquiry.id), "primary")
        raise Refusal(notice(why, md.quote(md.escaped(question)), Row(retry))) from None


async def _send(turn: Turn, inquiry: Inquiry) -> Reply:
    app = turn.app
    if inquiry.sent:
        raise Refusal(ALREADY_SENT)
    if not inquiry.question:
        raise Refusal(_write_again(turn, FORGOTTEN))
    post = md.lines(turn.say(ASKS, who=turn.interaction.user.mention), md.escaped(inquiry.question))
    if discord_length(Text.same(post)) > _LONGEST_POST:
        raise Refusal(_write_again(turn, TOO_LONG))

    async def card() -> Card:
        return Card([post], "quiz")

    async def posted(guild_id: int) -> None:
        await app.db.write(asking.note_sent, turn.user_id, inquiry.id)
        if guild_id in app.config.course_guilds:
            sent = SentQuestion(
                inquiry.id, turn.user_id, guild_id, inquiry.question or "", app.now()
            )
            await app.db.write(sent_questions.save, sent)

    return await sharing.share(turn, inquiry.question, card, posted=posted)


def _write_again(turn: Turn, why: Text) -> Card:
    return notice(turn.say(why), Row(Button(turn.say(WRITE), Action.WRITE.id(), "primary")))
