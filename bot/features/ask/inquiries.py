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
from quizzes.faq.finding import Finder, Finding
from quizzes.faq.follow_ups import LastAnswer
from quizzes.lessons import Course
from quizzes.wording import Text

_Result = TypeVar("_Result")

_SECONDS_TO_CONNECT = 1
_finders = WeakKeyDictionary[Course, asyncio.Future[Finder]]()

GONE = Text(
    "Cette réponse a été retirée, ou n’est pas proposée ici. `/ask` donne celles qui le sont.",
    "This answer has been removed, or is not offered here. `/ask` lists those that are.",
)


async def catalogue_of(turn: Turn) -> Catalogue:
    return (await _finder(turn.course)).catalogue


async def prepare(course: Course) -> None:
    """Build the search index soon after start-up, so that the first question does not wait."""
    await asyncio.sleep(_SECONDS_TO_CONNECT)
    await _finder(course)


async def _finder(course: Course) -> Finder:
    """The course's `Finder`, built once, in its own thread so that it blocks no worker."""
    if course not in _finders:
        _finders[course] = asyncio.ensure_future(asyncio.to_thread(Finder, course))
    return await asyncio.shield(_finders[course])


async def entry_of(turn: Turn, answer_id: str, inquiry: Inquiry) -> Entry:
    entry = (await catalogue_of(turn)).get(answer_id, inquiry.numbers, inquiry.settings)
    if entry is None:
        raise Refusal(GONE)
    return entry


async def suggestions(turn: Turn, typed: str) -> list[str]:
    """The ids of the answers that may match a half-typed question."""
    finder = await _finder(turn.course)
    return await turn.compute(lambda: finder.suggest(typed))


async def look_up(turn: Turn, question: str, *, may_follow_on: bool = False) -> Finding:
    finder, here = await _finder(turn.course), lessons_here(turn.course, turn.interaction)
    last = await _last_answer(turn) if may_follow_on else None
    return await turn.compute(lambda: finder.find(question, here, last))


async def _last_answer(turn: Turn) -> LastAnswer | None:
    if not (found := await turn.app.db.read(asking.last_shown, turn.user_id, turn.app.now())):
        return None
    answer_id, inquiry = found
    return LastAnswer(answer_id, inquiry.settings, inquiry.numbers)


def inquiry_from(finding: Finding) -> Inquiry:
    """The parts of a finding that the card's buttons need. The question's text is left out."""
    return Inquiry(
        settings=finding.settings,
        nearest=finding.nearest,
        numbers=finding.numbers,
        parts=finding.parts,
    )


async def running_demo(
    turn: Turn, entry: Entry, inquiry: Inquiry, work: Callable[[], _Result]
) -> _Result:
    """Run `work` on the heavy worker if the question makes the demo write a long text."""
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
