"""Whether someone who writes in a DM is still in one of the course's servers."""

import asyncio
from collections.abc import Iterable

import discord

from bot.app import App
from bot.chat import undocumented
from bot.chat.failures import FAILURES

_SECONDS_TO_ANSWER = 1.5


async def is_member_of_any(
    app: App, client: discord.Client, user_id: int, guild_ids: Iterable[int]
) -> bool:
    """False, too, while Discord cannot say: the author's material stays closed when in doubt."""
    known = app.memberships.get(user_id)
    if known is None:
        try:
            async with asyncio.timeout(_SECONDS_TO_ANSWER):
                known = await _ask_discord(client, user_id, guild_ids)
        except FAILURES:
            return False
        app.memberships.put(user_id, known)
    return known


async def _ask_discord(client: discord.Client, user_id: int, guild_ids: Iterable[int]) -> bool:
    for guild_id in guild_ids:
        try:
            await undocumented.get_member(client, guild_id, user_id)
        except (discord.NotFound, discord.Forbidden):
            continue
        return True
    return False
