"""Showing an answer, and the buttons that lead on from it."""

import asyncio

from bot.chat.channels import lessons_here
from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.posting import Place
from bot.chat.turn import Turn
from bot.features import quiz
from bot.features.ask import inquiries
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import answer_card, reply_preview
from bot.features.ask.choice_cards import list_card, rejected_card, unsure_card
from bot.store import ask_usage, asking
from bot.store.asking import Inquiry
from bot.ui.cards import Card
from quizzes.faq.catalogue import Entry
from quizzes.faq.finding import UNANSWERED, Finding
from quizzes.wording import Text

THIS_MESSAGE = Text("[ce message]({url})", "[this message]({url})")


async def best_card(turn: Turn, finding: Finding, inquiry: Inquiry) -> Card:
    if finding.confident:
        return await show_answer(turn, inquiry.nearest[0], inquiry)
    if finding.nearest and not finding.is_follow_up and not inquiry.message_id:
        # The subject has changed, so « et avec 0,1 ? » must not go on from an earlier answer.
        await turn.app.db.write(asking.note_shown, turn.user_id, UNANSWERED, 0, turn.app.now())
    titles = (await inquiries.catalogue_of(turn)).titles(inquiry.nearest)
    return unsure_card(turn.say, inquiry, titles, finding.unknown_names)


async def show_answer(turn: Turn, answer_id: str, inquiry: Inquiry) -> Card:
    say, catalogue = turn.say, await inquiries.catalogue_of(turn)
    entry = await inquiries.entry_of(turn, answer_id, inquiry)
    if inquiry.message_id:
        link = message_link(turn, inquiry.message_id)
        others = catalogue.titles([*inquiry.parts, *inquiry.nearest, *catalogue.around(entry)])
        others.pop(answer_id, None)
        return await inquiries.running_demo(
            turn, entry, inquiry, lambda: reply_preview(say, entry, inquiry, others, link)
        )
    card = await askers_card(turn, entry, inquiry)
    await _note_shown(turn, answer_id, inquiry)
    return card


async def askers_card(turn: Turn, entry: Entry, inquiry: Inquiry) -> Card:
    catalogue = await inquiries.catalogue_of(turn)
    related, parts = catalogue.titles(catalogue.around(entry)), catalogue.titles(inquiry.parts)
    return await inquiries.running_demo(
        turn, entry, inquiry, lambda: answer_card(turn.say, entry, inquiry, related, parts)
    )


async def _note_shown(turn: Turn, answer_id: str, inquiry: Inquiry) -> None:
    db, now, guild_id = turn.app.db, turn.app.now(), turn.interaction.guild_id
    writes = [db.write(asking.note_shown, turn.user_id, answer_id, inquiry.id, now)]
    if turn.in_class:
        writes.append(db.write(ask_usage.note_opened, turn.user_id, guild_id, answer_id, now))
    await asyncio.gather(*writes)  # writes that wait together share one commit


def message_link(turn: Turn, message_id: int) -> str:
    """A link to the message, which is in this channel since a private card cannot leave it."""
    place = Place(turn.interaction.guild_id, turn.interaction.channel_id or 0, message_id)
    return turn.say(THIS_MESSAGE, url=place.url)


@on(Action.OPEN)
@on(Action.MORE)
async def open_answer(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    inquiry = await inquiries.load(turn, inquiry_id)
    if answer_id == UNANSWERED:
        others = [it for it in inquiry.nearest if it not in inquiry.parts]
        return unsure_card(turn.say, inquiry, (await inquiries.catalogue_of(turn)).titles(others))
    return await show_answer(turn, answer_id, inquiry)


@on(Action.LIST)
async def list_answers(turn: Turn, inquiry_id: int, page: int) -> Card:
    catalogue = await inquiries.catalogue_of(turn)
    here = lessons_here(turn.course, turn.interaction)
    inquiry = await inquiries.load(turn, inquiry_id)
    return list_card(turn.say, catalogue.by_section(here), inquiry, page)


@on(Action.NOT_MINE)
async def not_mine(turn: Turn, answer_id: str, inquiry_id: int) -> Reply:
    catalogue, inquiry = await inquiries.catalogue_of(turn), await inquiries.load(turn, inquiry_id)
    entry = catalogue.get(answer_id, inquiry.numbers, inquiry.settings)
    others = catalogue.titles([*inquiry.nearest, *(catalogue.around(entry) if entry else [])])
    others.pop(answer_id, None)
    if entry and turn.in_class:
        place, now = turn.interaction.guild_id, turn.app.now()
        await turn.app.db.write(
            ask_usage.note_opened, turn.user_id, place, answer_id, now, rejected=True
        )
    return rejected_card(turn.say, inquiry, others)


@on(Action.TEST)
async def practise(turn: Turn, answer_id: str) -> Reply:
    entry = await inquiries.entry_of(turn, answer_id, Inquiry())
    answer = entry.answer
    return NewMessage(await quiz.practise_on(turn, entry.lesson.id, answer.practice, answer.skill))
