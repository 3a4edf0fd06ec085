"""Routing buttons, menus and forms by their `custom_id`.

No view or modal is kept in memory, so all of them work after a restart.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import discord
from pydantic import TypeAdapter, ValidationError

from bot.app import App
from bot.chat import double_taps
from bot.chat.delivery import Reply
from bot.chat.edits import asked_for
from bot.chat.handling import answer
from bot.chat.render import routed_id
from bot.chat.turn import Refusal, Turn
from bot.ui import wording as common
from bot.ui.actions import ButtonId, Link

Handler = Callable[..., Awaitable[Reply]]
_Handler = TypeVar("_Handler", bound=Handler)

_LARGEST_ID = 2**63 - 1


class Route(NamedTuple):
    handler: Handler
    edits_public: bool = False
    opens_form: bool = False
    teachers: bool = False
    enrols: bool = True


ROUTES: dict[str, Route] = {}
_readers: dict[Handler, TypeAdapter[tuple[Any, ...]]] = {}


def on(
    action: ButtonId,
    *,
    edits_public: bool = False,
    opens_form: bool = False,
    teachers: bool = False,
    enrols: bool = True,
) -> Callable[[_Handler], _Handler]:
    """Register `handler(turn, *arguments)` for a button id. Its annotations parse the arguments.

    The handler's card replaces the clicked message if that is private. It replaces a public message
    only with `edits_public`, and only for the person who asked for it (or, with `teachers`, for any
    teacher). Anyone else gets a new private card.
    """

    def register(handler: _Handler) -> _Handler:
        ROUTES[action] = Route(handler, edits_public, opens_form, teachers, enrols)
        return handler

    return register


async def dispatch(app: App, interaction: discord.Interaction) -> None:
    name, *arguments = _clicked_id(interaction).split(":")
    route = ROUTES.get(name, Route(_stale))
    turn, message = Turn(app, interaction), interaction.message
    if await double_taps.ignored(turn, _clicked_id(interaction)):
        return
    if message is not None:
        may_edit = route.edits_public and (route.teachers or asked_for(message, turn.user_id))
        turn.in_place = message.flags.ephemeral or may_edit
        turn.public = turn.in_place and not message.flags.ephemeral

    guarded = set[str]()

    async def call(turn: Turn) -> Reply:
        reply = await route.handler(turn, *read_arguments(route.handler, arguments))
        guarded.update(double_taps.buttons_to_guard(reply))
        double_taps.guard(turn, guarded)  # the learner may see the card before Discord confirms it
        return reply

    await answer(
        turn, call, teachers=route.teachers, opens_form=route.opens_form, enrols=route.enrols
    )
    double_taps.guard(turn, guarded)


def within(index: int, size: int) -> int:
    """Check an index from a `custom_id`, which can be forged, and refuse it if out of range."""
    if not 0 <= index < size:
        raise Refusal(common.STALE)
    return index


def _clicked_id(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    if data["custom_id"].startswith(f"{Link.MENU}:") and data.get("values"):
        return str(data["values"][0])
    return routed_id(data["custom_id"])


def read_arguments(handler: Handler, arguments: list[str]) -> tuple[Any, ...]:
    if handler not in _readers:
        _, *parameters = inspect.signature(handler).parameters.values()
        _readers[handler] = TypeAdapter(tuple[*(it.annotation for it in parameters)])  # type: ignore
    try:
        values = _readers[handler].validate_python(arguments)
    except ValidationError:
        raise Refusal(common.STALE) from None
    if any(isinstance(value, int) and abs(value) > _LARGEST_ID for value in values):
        raise Refusal(common.STALE)
    return values


async def _stale(turn: Turn) -> Reply:
    raise Refusal(common.STALE)
