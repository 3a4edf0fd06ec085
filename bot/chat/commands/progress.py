"""/progress, and the learner's hand on their own data."""

import json

from bot.cards.progress import (
    data_card,
    erase_confirmation,
    erased_card,
    progress_card,
    replace_confirmation,
    replaced_card,
)
from bot.cards.skills import skill_blocks
from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.store import attempts, learners, progress
from bot.store.progress import Item
from bot.text import progress as text
from bot.text.teaching import EARN_THE_ROLE
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Attachment, Card
from quizzes.codes import Code, write_code


async def show_progress(turn: Turn) -> Reply:
    return await show_page(turn, 0)


COMMAND = Slash("progress", show_progress)


@on(Action.PROGRESS)
async def show_page(turn: Turn, page: int) -> Reply:
    return await _card(turn, page, await turn.app.db.read(attempts.latest_lesson, turn.user_id))


@on(Action.SKILLS)
async def show_skills(turn: Turn, lesson_id: str) -> Reply:
    return await _card(turn, 0, lesson_id)


async def _card(turn: Turn, page: int, skills_of: str | None) -> Card:
    app, course = turn.app, turn.course
    completed = await app.db.read(progress.progress_of, turn.user_id)
    tallies = await app.db.read(attempts.check_tallies, turn.user_id)
    validated, skills = completed.done("lesson"), []
    reachable = [lesson for lesson in course if not course.missing_for(lesson, validated)]
    if (lesson := course.get(skills_of or "")) and lesson in reachable:
        history = await app.db.read(attempts.history, turn.user_id, lesson.id)
        others = [it for it in reachable if it is not lesson and it.skills]
        skills = skill_blocks(turn.say, lesson, history, app.today(), others)
    restored = [
        completed.earned.get(Item("lesson", it)) is False for it, _ in app.config.pass_roles
    ]
    role_note = md.small(turn.say(EARN_THE_ROLE)) if any(restored) and turn.in_class else None
    code = await current_code(turn)
    return progress_card(turn.say, course, completed, tallies, code, page, [role_note, *skills])


@on(Action.COPY_CODE)
async def copy_code(turn: Turn) -> Reply:
    """A phone copies a whole message at a time, so this one holds nothing else."""
    return NewMessage(await current_code(turn))


@on(Action.MY_DATA)
async def my_data(turn: Turn) -> Reply:
    return data_card(turn.say)


@on(Action.EXPORT)
async def export(turn: Turn) -> Reply:
    code = await current_code(turn)
    data = {"restore_code": code} | await turn.app.db.read_at_length(learners.export, turn.user_id)
    file = await turn.compute(
        lambda: Attachment.fitted(
            "minilab.json", json.dumps(data, ensure_ascii=False, indent=1).encode()
        )
    )
    return NewMessage(Card([turn.say(text.EXPORTED), file], "quiz"))


@on(Action.ASK_REPLACE)
async def ask_replace(turn: Turn) -> Reply:
    return replace_confirmation(turn.say, (await _code(turn)).handle)


@on(Action.REPLACE)
async def replace(turn: Turn, handle: str) -> Reply:
    await turn.app.erasures.replace_code(turn.user_id, handle, turn.app.now())
    return replaced_card(turn.say, await current_code(turn))


@on(Action.ASK_ERASE)
async def ask_erase(turn: Turn) -> Reply:
    return erase_confirmation(turn.say, await current_code(turn))


@on(Action.ERASE)
async def erase(turn: Turn) -> Reply:
    app = turn.app
    code = (await app.erasures.erase(turn.user_id, app.now())).code
    app.profiles.changed(turn.user_id)
    app.background.start(app.erasures.clear_residue())
    if code is None:  # a second tap, which must leave the card that shows the code
        return NewMessage(erased_card(turn.say, None))
    return erased_card(turn.say, write_code(app.key, *code))


async def current_code(turn: Turn) -> str:
    return write_code(turn.app.key, *await _code(turn))


async def _code(turn: Turn) -> Code:
    db = turn.app.db
    found = await db.read(progress.find_code, turn.user_id)
    return found or await db.write(progress.ensure_code, turn.user_id)
