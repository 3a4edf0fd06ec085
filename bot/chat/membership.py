"""Whether someone who writes in a DM is a member of one of the course's servers."""

import asyncio
import logging

import discord

from bot.app import App
from bot.chat import undocumented
from bot.chat.failures import FAILURES

log = logging.getLogger(__name__)

# Look-ups queue behind Discord's rate limit, while the reply is deferred. At five a second,
# this is enough for 300 people at once.
_SECONDS_TO_ANSWER = 60


async def look_up_membership(app: App, client: discord.Client, user_id: int) -> bool | None:
    """Whether the user is in a course server, or None if Discord did not say.

    None is not cached, so the next call asks again. One person's concurrent interactions share a
    single look-up, which goes on even if they stop waiting for it.
    """
    if (known := app.memberships.get(user_id)) is not None:
        return known
    if user_id not in app.member_lookups:
        app.member_lookups[user_id] = app.background.start(_look_up(app, client, user_id))
    return await asyncio.shield(app.member_lookups[user_id])


async def _look_up(app: App, client: discord.Client, user_id: int) -> bool | None:
    try:
        async with asyncio.timeout(_SECONDS_TO_ANSWER):
            is_member = await _is_in_any_server(app, client, user_id)
    except FAILURES as error:
        cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Discord did not say whether someone is in the course's server: %s", cause)
        return None
    finally:
        del app.member_lookups[user_id]
    app.memberships.put(user_id, is_member)
    return is_member


async def _is_in_any_server(app: App, client: discord.Client, user_id: int) -> bool:
    """True as soon as one server has the user. False only if every server has answered no."""
    failure = None
    for guild_id in app.config.course_guilds:
        try:
            await undocumented.get_member(client, guild_id, user_id)
            return True
        except discord.NotFound:
            pass
        except FAILURES as error:
            bot_has_left = isinstance(error, discord.Forbidden) and not client.get_guild(guild_id)
            if not bot_has_left:
                failure = error
    if failure:
        raise failure
    return False
