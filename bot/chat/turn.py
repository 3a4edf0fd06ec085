"""One interaction, from its arrival to its answer. Every command and click goes through here."""

import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import discord

from bot.app import App
from bot.cards.parts import Card, Form, notice
from bot.cards.settings import problem_line
from bot.chat.delivery import Aside, Delivery, Reply
from bot.errors import StoreError
from bot.store import learners
from bot.text import Speaker, common
from engine import Model, SettingError
from quizzes.wording import Text

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

# Most cards are ready well before this, and go out in a single request.
PATIENCE = 0.25
# A form cannot follow a deferral, so it gets most of Discord's three seconds.
FORM_PATIENCE = 2.2


class Refusal(Exception):
    """Ends a handler with a private message."""

    def __init__(self, message: Text | Card, /, **values: object) -> None:
        self.message, self.values = message, values


@dataclass
class Turn:
    app: App
    interaction: discord.Interaction
    say: Speaker
    in_place: bool
    public: bool = False  # whether its card is seen by all

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def chosen(self) -> list[str]:
        """What was picked in a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", []))

    @property
    def fields(self) -> dict[str, str]:
        """What was typed in a form."""
        data: Any = self.interaction.data
        boxes = [label["component"] for label in data.get("components", [])]
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    async def compute(self, model: Model, work: Callable[[], _Result]) -> _Result:
        return await self.app.compute(work)


async def answer(
    app: App,
    interaction: discord.Interaction,
    handler: Callable[[Turn], Awaitable[Reply]],
    *,
    public: bool = False,
    in_place: bool = False,
    patience: float = PATIENCE,
) -> None:
    delivery = Delivery(interaction, patience, public=public, in_place=in_place)
    turn = Turn(app, interaction, Speaker(app.config.language), in_place, public)
    reply = await _reply(turn, handler)
    if isinstance(reply, Form) and delivery.deferred:
        reply = Aside(notice(turn.say(common.BUSY)))
    try:
        await delivery.send(reply)
    except discord.HTTPException as error:
        log.warning("Discord refused a reply: %s", error)
    except (aiohttp.ClientError, OSError) as error:
        # Its message can hold the address, and so the interaction's token.
        log.warning("A reply did not reach Discord: %s", type(error).__name__)


async def speaker_for(app: App, user_id: int) -> Speaker:
    chosen = await app.db.read(learners.language_of, user_id)
    return Speaker(chosen or app.config.language)


async def _reply(turn: Turn, handler: Callable[[Turn], Awaitable[Reply]]) -> Reply:
    app = turn.app
    try:
        turn.say = await speaker_for(app, turn.user_id)
        if wait := app.interactions.wait(turn.user_id):
            raise Refusal(common.TOO_FAST, seconds=math.ceil(wait))
        app.interactions.spend(turn.user_id)
        return await handler(turn)
    except Refusal as refusal:
        if isinstance(refusal.message, Card):
            return Aside(refusal.message)
        message = turn.say(refusal.message, **refusal.values)
    except SettingError as error:
        message = problem_line(turn.say, error)
    except StoreError as error:
        log.error("%s", error)
        message = turn.say(common.NOT_SAVED)
    except Exception:
        log.exception("An interaction failed")
        message = turn.say(common.CRASHED)
    return Aside(notice(message))
