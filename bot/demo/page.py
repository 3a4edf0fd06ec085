"""simcord's preview page, adapted to someone who tries the bot by hand.

simcord has no hooks for this, so its private methods are wrapped and its version is pinned.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview

from bot.demo.address import Address
from bot.demo.classroom import Classroom

_LONGEST_CATCH_UP = 10  # seconds, so that a form left open does not expire
# The file of this package that extends each of simcord's files.
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


@asynccontextmanager
async def open_page(room: Classroom, address: Address) -> AsyncIterator[Preview]:
    page = room.env.preview(room.channel, viewers=room.people, layout="channel", port=address.port)
    page.capability = address.secret
    _serve_additions(page)
    _scroll_to_replies(room, page)
    _keep_time(room.env, page)
    async with page:
        yield page


def _serve_additions(page: Preview) -> None:
    serve = page._server._static

    async def serve_with_addition(request: web.Request) -> Any:
        response = await serve(request)
        if name := _ADDITIONS.get(request.path):
            response.text += (files("bot.demo") / name).read_text("utf-8")
        return response

    page._server._static = serve_with_addition  # type: ignore[method-assign]


def _scroll_to_replies(room: Classroom, page: Preview) -> None:
    """After an action, scroll the page to the first new message, or else to the edited one."""
    act = page._action

    async def act_then_scroll(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        known = set(room.env.backend.messages.get(room.channel.id, ()))
        receipt = await act(context_id, body)
        outcomes = receipt.get("outcomes") or []
        replies = {int(it["messageId"]) for it in outcomes if it.get("messageId")}
        if replies := replies & room.env.backend.messages.get(room.channel.id, {}).keys():
            tab = page._get_page(context_id)
            if new := replies - known:
                tab.window_end_id = None  # the page then lists the latest messages
            tab.target_id = min(new or replies)
            page._publish(tab, reason="navigation")
        return receipt

    page._action = act_then_scroll  # type: ignore[method-assign]


def _keep_time(env: simcord.Env, page: Preview) -> None:
    """Have the simulated clock catch up before each of the page's actions.

    That clock only moves when told to, and simcord refuses an action while it is moving.
    """
    act, one_at_a_time, last = page._action, asyncio.Lock(), time.time()

    async def catch_up_then_act(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        nonlocal last
        async with one_at_a_time:
            before, last = last, time.time()
            await env.advance_time(min(max(last - before, 0), _LONGEST_CATCH_UP))
            return await act(context_id, body)

    page._action = catch_up_then_act  # type: ignore[method-assign]
