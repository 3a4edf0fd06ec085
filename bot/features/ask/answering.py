"""Showing an answer, and the buttons that lead on from it."""

from itertools import chain

from bot.chat.channels import lessons_here
from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Refusal, Turn
from bot.features import lab, quiz
from bot.features.ask import inquiries
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import answer_card, reply_preview
from bot.features.ask.choice_cards import NOT_THAT, UNSURE, list_card, nearest_card
from bot.store import asking
from bot.store.asking import Inquiry
from bot.ui.cards import Card
from quizzes.faq.demos import demonstrate
from quizzes.wording import Text

THIS_MESSAGE = Text("[ce message]({url})", "[this message]({url})")


async def best_card(turn: Turn, confident: bool, inquiry: Inquiry) -> Card:
    if confident:
        return await show_answer(turn, inquiry.nearest[0], inquiry)
    catalogue = await inquiries.catalogue_of(turn)
    return nearest_card(turn.say, UNSURE, inquiry, catalogue.known(inquiry.nearest))


async def show_answer(turn: Turn, answer_id: str, inquiry: Inquiry, *, whole: bool = False) -> Card:
    app, say = turn.app, turn.say
    catalogue, entry = await inquiries.catalogue_of(turn), await inquiries.entry_of(turn, answer_id)
    ids = inquiry.nearest if inquiry.message_id else entry.answer.related
    others = catalogue.known([it for it in dict.fromkeys(ids) if it != answer_id])
    if inquiry.message_id:
        link = message_link(turn, inquiry.message_id)
        return await inquiries.running_demo(
            turn, entry, inquiry, lambda: reply_preview(say, entry, inquiry, others, link)
        )
    card = await inquiries.running_demo(
        turn, entry, inquiry, lambda: answer_card(say, entry, inquiry, others, whole=whole)
    )
    if turn.in_class:
        guild_id = turn.interaction.guild_id
        await app.db.write(asking.note_opened, turn.user_id, guild_id, answer_id, app.now())
    return card


def message_link(turn: Turn, message_id: int) -> str:
    """Its card is private, so it stays in the message's channel."""
    place = f"{turn.interaction.guild_id or '@me'}/{turn.interaction.channel_id}"
    return turn.say(THIS_MESSAGE, url=f"https://discord.com/channels/{place}/{message_id}")


@on(Action.OPEN)
async def open_answer(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    return await show_answer(turn, answer_id, await inquiries.load(turn, inquiry_id))


@on(Action.MORE)
async def read_more(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    return await show_answer(turn, answer_id, await inquiries.load(turn, inquiry_id), whole=True)


@on(Action.LIST)
async def list_answers(turn: Turn, inquiry_id: int, page: int) -> Reply:
    catalogue = await inquiries.catalogue_of(turn)
    here = lessons_here(turn.course, turn.interaction)
    inquiry = await inquiries.load(turn, inquiry_id)
    return list_card(turn.say, catalogue.by_section(here), inquiry, page)


@on(Action.NOT_MINE)
async def not_mine(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    catalogue, inquiry = await inquiries.catalogue_of(turn), await inquiries.load(turn, inquiry_id)
    candidates = [*inquiry.nearest]
    if entry := catalogue.entries.get(answer_id):
        like_it = await inquiries.search(turn, entry.answer.title[turn.say.language])
        candidates += chain(entry.answer.related, like_it.ids)
    others = catalogue.known([it for it in dict.fromkeys(candidates) if it != answer_id])
    return nearest_card(turn.say, NOT_THAT, inquiry, others)


@on(Action.TO_LAB)
async def to_lab(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    entry = await inquiries.entry_of(turn, answer_id)
    inquiry = await inquiries.load(turn, inquiry_id)
    shown = await inquiries.running_demo(
        turn, entry, inquiry, lambda: demonstrate(entry.answer, inquiry.settings)
    )
    if (case := shown.case) is None:
        raise Refusal(inquiries.GONE)
    return await lab.open_case(turn, case.view, case.model, case.prompt, case.settings)


@on(Action.TEST)
async def practise(turn: Turn, answer_id: str) -> Reply:
    answer, lesson, _ = await inquiries.entry_of(turn, answer_id)
    return NewMessage(await quiz.practise_on(turn, lesson.id, answer.practice, answer.skill))
