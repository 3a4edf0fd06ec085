"""The course's own answers as teachers see them in Discord: listing, posting and deleting them."""

import asyncio
from typing import Annotated

from pydantic import Field

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.handling import explanation
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.features import ask
from bot.features.teaching import answer_files
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.scope import sent_question
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import MOST_OPTIONS, Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.pages import Page
from bot.ui.speaker import Speaker
from quizzes.faq import saved
from quizzes.faq.catalogue import Entry
from quizzes.faq.spelling import folded
from quizzes.wording import Text

SavedId = Annotated[str, Field(pattern=f"^{saved.ID}$")]  # checked, as it goes into a file name


LIST_TITLE = Text("### {count:réponse/réponses} à vous", "### {count:answer/answers} of your own")
LIST_HELP = Text(
    "Dans les serveurs du cours, `/ask` propose vos réponses en plus des siennes.",
    "In the course’s servers, `/ask` offers your answers as well as its own.",
)
PICK = Text("Ouvrir une réponse…", "Open an answer…")
NEW = Text("Nouvelle réponse", "New answer")
TRY = Text("Tester", "Try it")
EDIT = Text("Modifier", "Edit")
DELETE = Text("Supprimer", "Delete")
POST = Text("Publier en réponse", "Post in reply")
STILL_WAITING = Text(
    "Cette question attend sa réponse :", "This question is waiting for an answer:"
)
IN_A_FILE = Text(
    "Elle se modifie dans son fichier de leçon, puis avec `/course reload`.",
    "To change it, edit its lesson file, then run `/course reload`.",
)
POSTED = Text(
    "📣 [Publiée dans le salon]({url}), en mentionnant la personne qui a demandé.",
    "📣 [Posted in the channel]({url}), with a mention of whoever asked.",
)
NOT_POSTED = Text("⚠️ **Pas publiée.** {why}", "⚠️ **Not posted.** {why}")
NOT_WAITING = Text(
    "La question n’est plus en attente : rien de plus n’a été publié.",
    "The question is no longer waiting, so nothing more was posted.",
)
DELETE_ASK = Text(
    "### Supprimer cette réponse ?\n`/ask` ne la proposera plus. Ce qui est déjà publié dans un "
    "salon y reste.",
    "### Delete this answer?\n`/ask` will no longer offer it. What is already posted in a channel "
    "stays there.",
)
DELETE_YES = Text("Oui, la supprimer", "Yes, delete it")
KEEP = Text("La garder", "Keep it")
DELETED = Text("✅ **Réponse supprimée.**", "✅ **Answer deleted.**")
NOT_DELETED = Text(
    "⚠️ **Pas supprimée :** quelqu’un vient de la modifier. La voici.",
    "⚠️ **Not deleted:** someone has just changed it. Here it is.",
)


@on(Action.OWN_ANSWERS, teachers=True)
async def list_answers(turn: Turn, number: int) -> Card:
    say, own = turn.say, (await ask.catalogue_of(turn)).own
    options = [
        Option(ask.plain_title(say, entry.answer.title), Action.OWN_ANSWER.id(answer_id, 0))
        for answer_id, entry in own.items()
    ]
    options.sort(key=lambda it: folded(it.label))
    page = Page(number, MOST_OPTIONS, len(options))
    return Card(
        [
            md.lines(say(LIST_TITLE, count=len(own)), say(LIST_HELP), md.small(page.label(say))),
            Menu(say(PICK), Link.MENU.id("own"), page.of(options)) if options else None,
            page.buttons(say, Action.OWN_ANSWERS.id),
            Row(Button(say(NEW), Action.NEW_ANSWER.id(0), "primary"), _report_button(say)),
        ],
        "quiz",
    )


@on(Action.OWN_ANSWER, teachers=True)
async def open_answer(turn: Turn, answer_id: str, sent_id: int) -> Reply:
    return await answer_card(turn, answer_id, sent_id)


@on(Action.OTHER_ANSWER, teachers=True)
async def open_other_answer(turn: Turn, answer_id: str, sent_id: int) -> Reply:
    """Show the answer in a new message, so that the card with the unsaved text stays."""
    return NewMessage(await answer_card(turn, answer_id, sent_id))


@on(Action.POST_ANSWER, teachers=True)
async def post(turn: Turn, answer_id: str, sent_id: int) -> Reply:
    outcome = await post_in_reply(turn, answer_id, sent_id)
    return await answer_card(turn, answer_id, sent_id, outcome)


@on(Action.DELETE_ANSWER, teachers=True)
async def ask_to_delete(turn: Turn, answer_id: SavedId) -> Reply:
    say, entry = turn.say, await _entry(turn, answer_id)
    version, _ = await answer_files.read(turn.app, answer_id)
    choices = Row(
        Button(say(KEEP), Action.OWN_ANSWER.id(answer_id, 0)),
        Button(say(DELETE_YES), Action.DELETE_ANSWER_YES.id(answer_id, version), "danger"),
    )
    title = md.quote(entry.answer.title[say.language])
    return Card([say(DELETE_ASK), title, choices], "wrong", ignores_double_tap=True)


@on(Action.DELETE_ANSWER_YES, teachers=True)
async def delete(turn: Turn, answer_id: SavedId, seen: str) -> Reply:
    try:
        await answer_files.replace(turn.app, answer_id, seen, None)
    except answer_files.ChangedMeanwhile:
        return await answer_card(turn, answer_id, 0, turn.say(NOT_DELETED))
    return Card([turn.say(DELETED), *(await list_answers(turn, 0)).blocks], "quiz")


async def post_in_reply(turn: Turn, answer_id: str, sent_id: int) -> str:
    """Answer a waiting question in its channel. Returns a line that says how it went."""
    async with turn.app.answering.setdefault(sent_id, asyncio.Lock()):
        sent = await sent_question(turn, sent_id)
        if sent is None or sent.answered_at is not None:
            return turn.say(NOT_WAITING)
        try:
            place = await ask.answer_sent_question(turn, sent, answer_id)
        except (Refusal, StoreError) as error:
            return turn.say(NOT_POSTED, why=explanation(turn, error))
    return turn.say(POSTED, url=place.url)


async def answer_card(turn: Turn, answer_id: str, sent_id: int, news: str | None = None) -> Card:
    """An own answer's card, under `news`. It offers to answer `sent_id`, if that is waiting."""
    say, entry = turn.say, await _entry(turn, answer_id)
    blocks: list[Block] = [news, Divider()] if news else []
    blocks += await ask.preview_blocks(turn, entry.lesson, entry.answer)
    if (sent := await sent_question(turn, sent_id)) and sent.answered_at is None:
        reply = Button(say(POST), Action.POST_ANSWER.id(answer_id, sent_id), "primary", "📣")
        blocks += [md.lines(say(STILL_WAITING), ask.echoed(sent.question)), Row(reply)]
    try_it = Button(say(TRY), Link.ASK.id())
    if answer_files.is_editable(turn.app, answer_id):
        edit = Button(say(EDIT), Action.EDIT_ANSWER.id(answer_id))
        blocks += [Row(try_it, edit, Button(say(DELETE), Action.DELETE_ANSWER.id(answer_id)))]
    else:
        blocks += [md.small(say(IN_A_FILE)), Row(try_it)]
    own = Button(say(text.OWN_ANSWERS), Action.OWN_ANSWERS.id(0))
    return Card([*blocks, Row(_report_button(say), own)], "quiz")


async def _entry(turn: Turn, answer_id: str) -> Entry:
    if (entry := (await ask.catalogue_of(turn)).own.get(answer_id)) is None:
        raise Refusal(text.ANSWER_GONE)
    return entry


def _report_button(say: Speaker) -> Button:
    return Button(say(text.WAITING), Action.WAITING.id(0, 0))
