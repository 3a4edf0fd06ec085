"""simcord's preview page, adapted to someone who tries the bot by hand."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import simcord
from simcord.preview import Preview

from bot.demo.classroom import Classroom

_LONGEST_CATCH_UP = 10  # seconds, so that a form left open does not expire


@asynccontextmanager
async def open_page(room: Classroom, port: int | None = None) -> AsyncIterator[Preview]:
    page = room.env.preview(room.channel, viewers=room.people, layout="channel", port=port)
    _scroll_to_replies(room, page)
    _keep_time(room.env, page)
    async with page:
        yield page


def _scroll_to_replies(room: Classroom, page: Preview) -> None:
    """Show the top of an action's first new message. The page would leave it out of sight."""
    act = page._action

    async def act_then_scroll(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        known = set(room.env.backend.messages.get(room.channel.id, ()))
        receipt = await act(context_id, body)
        outcomes = receipt.get("outcomes") or []
        replies = {int(it["messageId"]) for it in outcomes if it.get("messageId")}
        if new := (replies - known) & room.env.backend.messages.get(room.channel.id, {}).keys():
            tab = page._get_page(context_id)
            tab.target_id, tab.window_end_id = min(new), None
            page._publish(tab, reason="navigation")
        return receipt

    page._action = act_then_scroll  # type: ignore[method-assign]


def _keep_time(env: simcord.Env, page: Preview) -> None:
    """Have the simulated clock catch up before each of the page's actions.

    It only moves when told to, and simcord refuses an action that comes while it is moving.
    It has no hook for this, which is one reason why its version is pinned.
    """
    act, one_at_a_time, last = page._action, asyncio.Lock(), time.time()

    async def catch_up_then_act(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        nonlocal last
        async with one_at_a_time:
            before, last = last, time.time()
            await env.advance_time(min(max(last - before, 0), _LONGEST_CATCH_UP))
            return await act(context_id, body)

    page._action = catch_up_then_act  # type: ignore[method-assign]
