"""Answering an interaction: limits, access checks, the handler, then the reply or the error."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.chat import wording as text
from bot.chat.delivery import ClickDelivery, CommandDelivery, Delivery, NewMessage, Reply
from bot.chat.failures import FAILURES, log_crash
from bot.chat.fallbacks import deliver
from bot.chat.roles import grant_in_background
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.llm.queue import LlmBusy
from bot.store import learners
from bot.ui import wording as common
from bot.ui.cards import Card, Form, notice
from bot.ui.settings import problem_line
from corpus.text import TextError
from engine import ModelError, SettingError

log = logging.getLogger(__name__)

# Most cards are ready well before this, and go out in a single request.
PATIENCE = 0.25
# A form cannot follow a deferral, so it gets most of Discord's three seconds.
FORM_PATIENCE = 2.2


async def answer(
    turn: Turn,
    handler: Callable[[Turn], Awaitable[Reply]],
    *,
    teachers: bool = False,
    opens_form: bool = False,
    enrols: bool = True,
) -> None:
    delivery = turn.delivery = _delivery_for(turn, FORM_PATIENCE if opens_form else PATIENCE)
    app, joined = turn.app, False
    if not app.stopping and (task := asyncio.current_task()):
        app.background.watch(task)
    try:
        await _admit(turn, teachers)
        with app.in_flight.holding(turn.user_id):
            await turn.check_membership()
            # A newcomer gets a note on who sees their results, and no note can follow a form.
            joined = enrols and not opens_form and await _enrol(turn)
            outcome: Reply | Exception = await handler(turn)
    except Exception as error:
        outcome = error
    if isinstance(outcome, Form) and delivery.acknowledged:  # a form cannot follow a deferral
        outcome = Refusal(common.BUSY)
    try:
        await _show(turn, delivery, outcome)
        if joined:
            await delivery.add_note(turn.say(text.WHO_SEES))
    except discord.HTTPException as error:
        log.warning("Discord refused a reply: %s", error)
    except (aiohttp.ClientError, OSError) as error:
        # The error's message can hold the URL, which contains the interaction's token.
        log.warning("A reply did not reach Discord: %s", type(error).__name__)


def require_teacher(turn: Turn) -> None:
    if not turn.is_teacher:
        raise Refusal(text.NOT_A_TEACHER if turn.in_course_server else text.NOT_A_COURSE)


def _delivery_for(turn: Turn, patience: float) -> Delivery:
    app, interaction = turn.app, turn.interaction
    if interaction.message is None:
        return CommandDelivery(app, interaction, patience, public=turn.public)
    return ClickDelivery(app, interaction, patience, public=turn.public, in_place=turn.in_place)


async def _show(turn: Turn, delivery: Delivery, outcome: Reply | Exception) -> None:
    try:
        reply = _explained(turn, outcome) if isinstance(outcome, Exception) else outcome
        await deliver(turn, delivery, reply)
    except FAILURES:
        raise
    except Exception as error:  # the reply could not be worded or rendered
        await deliver(turn, delivery, _explained(turn, error))


async def _admit(turn: Turn, teachers: bool) -> None:
    """Load the person's profile, and refuse them if over a limit or not a required teacher."""
    limiter = turn.app.interactions
    if not (wait := limiter.wait(turn.user_id)):
        limiter.spend(turn.user_id)
    # The profile is loaded first, so that a refusal is in the person's language.
    turn.profile = await turn.app.profiles.of(turn.user_id)
    if wait:
        raise Refusal(text.TOO_FAST, seconds=math.ceil(wait))
    if turn.app.stopping or not turn.app.in_flight.has_room(turn.user_id):
        raise Refusal(common.RESTARTING if turn.app.stopping else common.BUSY)
    if teachers:
        require_teacher(turn)


async def _enrol(turn: Turn) -> bool:
    """Keep the class list up to date. True if a learner has just joined it."""
    app, guild_id = turn.app, turn.interaction.guild_id or 0
    member = learners.Member(turn.interaction.user.display_name, turn.is_teacher)
    if not turn.in_course_server or turn.profile.classes.get(guild_id) == member:
        return False
    joined = await app.db.write(learners.enrol, turn.user_id, guild_id, member, app.now())
    app.profiles.changed(turn.user_id)
    if joined:
        grant_in_background(app, turn.interaction.client, turn.user_id)
    return joined and not member.teacher


def _explained(turn: Turn, error: Exception) -> NewMessage:
    if isinstance(error, Refusal) and isinstance(error.message, Card):
        return NewMessage(error.message)
    return NewMessage(notice(explanation(turn, error)))


def explanation(turn: Turn, error: Exception) -> str:
    """What to tell the learner. A fault that the operator can fix is logged too."""
    if isinstance(error, Refusal) and not isinstance(error.message, Card):
        return turn.say(error.message, **error.values)
    if isinstance(error, SettingError):
        return problem_line(turn.say, error)
    if isinstance(error, LlmBusy):
        return turn.say(common.LLM_BUSY[error.reason])
    if isinstance(error, ModelError | TextError):
        log.error("A model failed: %s", error)
        return turn.say(common.MODEL_UNAVAILABLE)
    if isinstance(error, StoreError):
        log.error("%s", error)
        return turn.say(text.NOT_SAVED)
    log_crash(error)
    return turn.say(common.CRASHED)
