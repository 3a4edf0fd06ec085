"""The part of `minilab doctor` that asks Discord."""

from collections.abc import AsyncIterator, Iterator

import discord

from bot.chat.channels import Postable, first_named
from bot.chat.client import invite_link
from bot.chat.forums import lacks_tag
from bot.chat.roles import obstacle
from bot.chat.serving import reaching_discord
from bot.config import Config
from bot.ops.doctor_line import Diagnostic
from bot.ops.no_course_server import own_material, withheld_notice
from bot.ui import wording as common
from quizzes.lessons import LAB_LESSON, Course

_SERVERS_CHECKED = 20
_TO_POST = {
    "View Channel": discord.Permissions(view_channel=True),
    "Send Messages": discord.Permissions(send_messages=True),
    "Attach Files": discord.Permissions(attach_files=True),
    # Without it, the bot cannot tell whether a post that Discord did not confirm is there.
    "Read Message History": discord.Permissions(read_message_history=True),
}


async def ask_discord(config: Config, token: str, course: Course) -> AsyncIterator[Diagnostic]:
    with reaching_discord(config):
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            assert client.user is not None
            yield Diagnostic("ok", f"token: it is {client.user}'s")
            assert client.application is not None
            for diagnostic in _portal(client.application):
                yield diagnostic
            link = invite_link(client, config)
            joined = {guild.id: guild.name async for guild in client.fetch_guilds(limit=None)}
            if not joined:
                yield Diagnostic("fix", f"servers: the bot is in none. Invite it with {link}")
            if notice := withheld_notice(config, course, joined):
                yield Diagnostic("fix" if own_material(config, course) else "note", notice)
            roles, channels = set[int](), set[int]()
            for guild_id in config.course_guilds or list(joined)[:_SERVERS_CHECKED]:
                if guild_id not in joined:
                    yield Diagnostic(
                        "fix", f"server {guild_id}: check this id, or invite the bot with {link}"
                    )
                    continue
                guild = await client.fetch_guild(guild_id)
                me, found = await guild.fetch_member(client.user.id), await guild.fetch_channels()
                for diagnostic in [
                    *_channels(guild, me, list(found), course),
                    *_roles(guild, me, config),
                ]:
                    yield diagnostic
                roles |= {role.id for role in guild.roles}
                channels |= {channel.id for channel in found}
    named = {
        "MINILAB_TEACHER_ROLE": set(config.teacher_roles) - roles,
        "MINILAB_PASS_ROLES": {role for _, role in config.pass_roles} - roles,
        "MINILAB_SHARE_CHANNEL": {it for it in [config.share_channel] if it} - channels,
    }
    for name, unknown in named.items():
        for missing in unknown:
            hidden = ", or give the bot View Channel there" if name.endswith("CHANNEL") else ""
            yield Diagnostic(
                "fix", f"{name}: no server of the course has {missing}. Copy its id again{hidden}."
            )


def _portal(application: discord.AppInfo) -> Iterator[Diagnostic]:
    if application.interactions_endpoint_url:
        yield Diagnostic(
            "fix",
            "portal: no command will reach the bot. Empty Interactions Endpoint URL, "
            "on the developer portal's General Information page.",
        )
    if application.bot_require_code_grant:
        yield Diagnostic(
            "fix",
            "portal: the invite link will fail. Turn off Requires OAuth2 Code Grant, "
            "on the developer portal's Bot page.",
        )


def _channels(
    guild: discord.Guild, me: discord.Member, found: list[discord.abc.GuildChannel], course: Course
) -> Iterator[Diagnostic]:
    for lesson in (it for it in course if it.needs_channel):
        channel = first_named(found, lesson.channel or "")
        where = f"{guild.name}, #{lesson.channel}"
        if channel is None:  # Discord does not list a channel that the bot cannot view
            yield Diagnostic(
                "fix" if lesson.id == LAB_LESSON else "note",
                f"{where}: absent, or hidden from the bot. Create it for lesson {lesson.id}, "
                "or give the bot View Channel there.",
            )
        elif lesson.id == LAB_LESSON and not isinstance(channel, Postable):
            yield Diagnostic(
                "fix", f"{where}: nothing can be shared there. Make it a text channel or a forum."
            )
        elif lacking := [
            name for name, it in _TO_POST.items() if not it <= channel.permissions_for(me)
        ]:
            yield Diagnostic("fix", f"{where}: give the bot {', '.join(lacking)} there.")
        elif (
            isinstance(channel, discord.ForumChannel)
            and not channel.permissions_for(me).send_messages_in_threads
        ):
            yield Diagnostic("fix", f"{where}: give the bot Send Messages in Posts, to answer.")
        elif lacks_tag(channel):
            yield Diagnostic(
                "fix",
                f"{where}: a post needs a tag, and each is for moderators or for solved questions. "
                "Add one that all may use, such as Question.",
            )
        else:
            yield Diagnostic("ok", where)


def _roles(guild: discord.Guild, me: discord.Member, config: Config) -> list[Diagnostic]:
    roles = filter(None, (guild.get_role(role_id) for _, role_id in config.pass_roles))
    return [
        Diagnostic("fix", f"role {role.name}: {common.ROLE_FAILURES[blocked].en}")
        if (blocked := obstacle(role, me))
        else Diagnostic("ok", f"role {role.name}: the bot can grant it")
        for role in roles
    ]
