"""Looking a question up, and finding it again behind a button."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

from bot.chat.channels import lessons_here
from bot.chat.turn import Refusal, Turn
from bot.runs.recipes import Recipe
from bot.store import asking
from bot.store.asking import Inquiry
from bot.store.tables import random_id
from quizzes.faq.catalogue import Catalogue, Entry
from quizzes.faq.demos import cases_of
from quizzes.faq.search import Ranking
from quizzes.faq.settings_in_question import values_in
from quizzes.lessons import Course
from quizzes.wording import Text

_Result = TypeVar("_Result")

_NEAREST_KEPT = 6
_SECONDS_TO_CONNECT = 1
_catalogues = WeakKeyDictionary[Course, asyncio.Future[Catalogue]]()

GONE = Text(
    "Cette réponse a été retirée, ou n’est pas proposée ici. `/ask` donne celles qui le sont.",
    "This answer has been removed, or is not offered here. `/ask` lists those that are.",
)


async def catalogue_of(turn: Turn) -> Catalogue:
    return await _catalogue(turn.course)


async def prepare(course: Course) -> None:
    """Build the catalogue soon after a start, so that the first to ask need not wait for it."""
    await asyncio.sleep(_SECONDS_TO_CONNECT)
    await _catalogue(course)


async def _catalogue(course: Course) -> Catalogue:
    """Built on a thread of its own, so that no other card waits for it."""
    if course not in _catalogues:
        _catalogues[course] = asyncio.ensure_future(asyncio.to_thread(Catalogue, course))
    return await asyncio.shield(_catalogues[course])


async def entry_of(turn: Turn, answer_id: str) -> Entry:
    if (entry := (await catalogue_of(turn)).entries.get(answer_id)) is None:
        raise Refusal(GONE)
    return entry


async def search(turn: Turn, question: str) -> Ranking:
    catalogue, here = await catalogue_of(turn), lessons_here(turn.course, turn.interaction)
    return await turn.compute(lambda: catalogue.search(question, here))


async def look_up(turn: Turn, question: str) -> tuple[bool, Inquiry]:
    """Whether the nearest answer is surely the right one, and an inquiry without the words."""
    ranking = await search(turn, question)
    settings = await turn.compute(lambda: values_in(question))
    nearest = (await catalogue_of(turn)).worth_offering(ranking)[:_NEAREST_KEPT]
    return ranking.confident, Inquiry(settings=settings, nearest=nearest)


async def running_demo(
    turn: Turn, entry: Entry, inquiry: Inquiry, work: Callable[[], _Result]
) -> _Result:
    """An author, or a question, can ask a demo for a long text."""
    demo = entry.answer.demo
    cases = cases_of(demo, inquiry.settings) if demo and demo.view == "generate" else []
    heavy = any(Recipe(it.prompt, it.settings).is_heavy(len(cases)) for it in cases)
    return await turn.compute(work, heavy=heavy)


async def save(turn: Turn, inquiry: Inquiry) -> Inquiry:
    inquiry = replace(inquiry, id=random_id())
    await turn.app.db.write(asking.save_inquiry, turn.user_id, inquiry, turn.app.now())
    return inquiry


async def load(turn: Turn, inquiry_id: int) -> Inquiry:
    if not inquiry_id:
        return Inquiry()
    return await turn.app.db.read(asking.find_inquiry, turn.user_id, inquiry_id, turn.app.now())


def tidied(typed: str) -> str:
    """PostgreSQL cannot store a NUL."""
    return typed.replace("\0", "").strip()
