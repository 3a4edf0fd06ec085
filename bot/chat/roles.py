"""The role for passing a lesson. If Discord refuses it, the pass stands and we retry later."""

from collections.abc import Iterator

import discord

from bot.app import App
from bot.chat import undocumented
from bot.chat.failures import FAILURES
from bot.store import roles
from bot.store.roles import Failure


def pass_roles(app: App, client: discord.Client) -> Iterator[tuple[str, discord.Role]]:
    """Each configured role that exists in one of the course's servers, with its lesson."""
    guilds = filter(None, map(client.get_guild, app.config.course_guilds))
    for guild in guilds:
        for lesson_id, role_id in app.config.pass_roles:
            if role := guild.get_role(role_id):
                yield lesson_id, role


def obstacle(role: discord.Role, me: discord.Member) -> Failure | None:
    if not me.guild_permissions.manage_roles:
        return "permission"
    return "hierarchy" if role >= me.top_role or role.managed or role.is_default() else None


def grant_in_background(app: App, client: discord.Client, learner_id: int) -> None:
    if app.config.pass_roles:
        app.background.start(grant_owed_roles(app, client, learner_id))


async def grant_owed_roles(app: App, client: discord.Client, only: int | None = None) -> None:
    for lesson_id, role in pass_roles(app, client):
        record_id = app.course.record_id(lesson_id)
        owed = await app.db.read(roles.owed, role.guild.id, record_id, role.id, app.now(), only)
        # A predictable refusal is not sent, as too many 403s get a bot's IP address blocked.
        blocked = obstacle(role, role.guild.me)
        while owed and not blocked:
            learner_id = owed.pop()
            failure = await _grant(client, role, learner_id)
            await app.db.write(roles.record, [learner_id], role.id, failure, app.now())
            blocked = None if failure == "absent" else failure
        if owed:
            await app.db.write(roles.record, owed, role.id, blocked, app.now())


async def _grant(client: discord.Client, role: discord.Role, learner_id: int) -> Failure | None:
    try:
        await undocumented.add_role(client, role, learner_id, "MiniLab: lesson passed")
    except discord.Forbidden:
        return "permission"
    except discord.NotFound:
        return "absent"
    except FAILURES:
        return "outage"
    return None
