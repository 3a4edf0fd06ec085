"""The buttons that post a question in the channel when /ask could not answer it."""

from bot.chat import posting, relaying
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features.ask import inquiries
from bot.features.ask import wording as text
from bot.features.ask.actions import Action
from bot.store import asking
from bot.store.asking import Inquiry
from bot.ui import markdown as md
from bot.ui.cards import Button, Card, Form, Row, notice
from bot.ui.speaker import Speaker
from quizzes.wording import Text

FORGOTTEN = Text(
    "Le bot n’a plus votre question : il ne la garde qu’un jour. Écrivez-la de nouveau.",
    "The bot no longer has your question: it keeps it for one day. Write it again.",
)
EMPTY = Text("Votre question est vide.", "Your question is empty.")
WRITE = Text("Écrire ma question", "Write my question")
EDIT = Text("Modifier", "Edit")
RETRY = Text("Réessayer", "Try again")


@on(Action.SEND)
async def send(turn: Turn, inquiry_id: int) -> Reply:
    return await _send(turn, await inquiries.load(turn, inquiry_id))


@on(Action.WRITE, opens_form=True)
async def write(turn: Turn) -> Reply:
    await posting.check_can_post(turn)
    return _form(turn.say)


@on(Action.EDIT, opens_form=True)
async def edit(turn: Turn, inquiry_id: int) -> Reply:
    return _form(turn.say, (await inquiries.load(turn, inquiry_id)).question or "")


@on(Action.WRITTEN)
async def written(turn: Turn) -> Reply:
    if not (question := turn.fields.get("question", "").strip()):
        raise Refusal(_write_again(turn, EMPTY))
    return await _send(turn, await inquiries.save(turn, Inquiry(question=question)))


async def _send(turn: Turn, inquiry: Inquiry) -> Reply:
    if not inquiry.question:
        raise Refusal(_write_again(turn, FORGOTTEN))
    ways_on = [Button(turn.say(EDIT), Action.EDIT.id(inquiry.id))]
    if len(inquiry.question) <= relaying.LONGEST_QUESTION:
        ways_on.insert(0, Button(turn.say(RETRY), Action.SEND.id(inquiry.id), "primary"))
    with relaying.quoting_if_refused(turn, inquiry.question, *ways_on):
        place = await relaying.send_question(turn, inquiry.question)
    with posting.logging_store_errors():
        await turn.app.db.write(asking.note_sent, turn.user_id, inquiry.id)
    return posting.confirmation(turn, place, md.small(turn.say(relaying.WILL_HEAR)))


def _form(say: Speaker, draft: str = "") -> Form:
    field = relaying.question_field(say, text.WHO_SEES, draft)
    return Form(say(text.ASK_CHANNEL), Action.WRITTEN.id(), [field])


def _write_again(turn: Turn, why: Text) -> Card:
    return notice(turn.say(why), Row(Button(turn.say(WRITE), Action.WRITE.id(), "primary")))
