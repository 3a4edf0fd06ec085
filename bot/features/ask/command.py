"""/ask, and the form that buttons open in its place."""

import asyncio
import re
from dataclasses import replace

from bot.chat.channels import lessons_here
from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.relaying import YOUR_QUESTION
from bot.chat.slash import Slash, SlashOption
from bot.chat.turn import Turn, storable
from bot.features.ask import inquiries
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import plain_title
from bot.features.ask.answering import best_card, list_answers, show_answer
from bot.features.ask.choice_cards import wordless_card
from bot.store import ask_usage
from bot.store.asking import Inquiry
from bot.ui.actions import Link
from bot.ui.cards import LONGEST_OPTION, Card, Field, Form
from quizzes.characters import utf16_length
from quizzes.faq.settings_in_question import settings_in
from quizzes.faq.spelling import words_of
from quizzes.wording import Text

_AS_TYPED = "🔎"
# A suggestion's value: the answer's id, then any settings that were typed, for its demo.
_PICKED = re.compile(r"→([\w.-]+)(?: (.*))?", re.DOTALL)

FORM_TITLE = Text("Poser une question", "Ask a question")
FORM_HELP = Text(
    "Par exemple : c’est quoi un logit ? Laissez vide pour voir la liste.",
    "For example: what is a logit? Leave it blank to see the list.",
)


async def ask(turn: Turn, question: str = "") -> Card:
    # Discord sometimes sends a suggestion's label in place of its value.
    question = storable(question).strip().removeprefix(f"{_AS_TYPED} ")
    if not question:
        return await list_answers(turn, 0, 0)
    picked = _PICKED.fullmatch(question)
    if picked and picked[1] in (await inquiries.catalogue_of(turn)).entries:
        inquiry = Inquiry(settings=settings_in(picked[2] or ""), nearest=[picked[1]])
        saved = await inquiries.save(turn, inquiry) if inquiry.settings else inquiry
        return await show_answer(turn, picked[1], saved)
    if not words_of(question):
        return wordless_card(turn.say, Inquiry())
    finding = await inquiries.look_up(turn, question, may_follow_on=True)
    inquiry = replace(inquiries.inquiry_from(finding), question=question)
    inquiry, _ = await asyncio.gather(
        inquiries.save(turn, inquiry), _count(turn, finding.confident)
    )
    return await best_card(turn, finding, inquiry)


async def _count(turn: Turn, confident: bool) -> None:
    """Record the search, for the teachers' report."""
    if turn.in_class:
        place, now = turn.interaction.guild_id, turn.app.now()
        await turn.app.db.write(ask_usage.note_search, turn.user_id, place, confident, now)


async def suggest(turn: Turn, typed: str) -> dict[str, str]:
    """Suggest answers. The first is the question as typed, because Enter picks the first."""
    catalogue, typed = await inquiries.catalogue_of(turn), typed.strip()
    if not typed:
        sections = catalogue.by_section(lessons_here(turn.course, turn.interaction))
        answers = [entry.answer for section in sections for entry in section]
        return {f"→{answer.id}": plain_title(turn.say, answer.title) for answer in answers}
    as_typed = f"{_AS_TYPED} {typed}"
    if utf16_length(as_typed) > LONGEST_OPTION or not words_of(typed):
        return {}
    offers = {typed: as_typed}
    settings = " ".join(f"{name}={value}" for name, value in settings_in(typed).items())
    for answer_id, title in catalogue.titles(await inquiries.suggestions(turn, typed)).items():
        value = f"→{answer_id} {settings}".strip()
        fitting = value if len(value) <= LONGEST_OPTION else f"→{answer_id}"
        offers[fitting] = plain_title(turn.say, title)
    return offers


COMMAND = Slash(
    "ask",
    Text("Poser une question", "Ask a question"),
    ask,
    [
        SlashOption(
            "question",
            Text("Avec vos mots. Sinon : la liste.", "In your own words. Otherwise: the list."),
            suggest=suggest,
        )
    ],
)


@on(Link.ASK, opens_form=True)
async def open_form(turn: Turn) -> Reply:
    say = turn.say
    question = Field("question", say(YOUR_QUESTION), say(FORM_HELP), long=True)
    return Form(say(FORM_TITLE), Action.ASKED.id(), [question])


@on(Action.ASKED)
async def asked(turn: Turn) -> Reply:
    """Answer in a new message, so that the previous card stays above it as in a conversation."""
    return NewMessage(await ask(turn, turn.fields.get("question", "")))
