"""A simulated Discord server, with the bot, three learners and a teacher."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import simcord

from bot.app import App
from bot.chat.client import MiniLabBot
from bot.features.catalogue import COMMANDS
from quizzes.lessons import LAB_LESSON

CHANNEL = "questions-generation"
_PEOPLE = ("Élève A", "Élève B", "Élève C", "Prof")
_GUILD_ID = 1_000_000_000_000_000_000
_TEACHERS_ID = 1  # a stand-in until the role exists, so commands are listed as if it did


class _PromptEnv(simcord.Env):
    """Notices within 2 ms that the bot has finished. simcord idles 50 ms after every action."""

    async def _settle_internal(self, **options: Any) -> None:
        options["idle"] = 0.002
        await super()._settle_internal(**options)


class Classroom(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]


@asynccontextmanager
async def open_classroom(app: App) -> AsyncIterator[Classroom]:
    app.config = replace(app.config, course_guilds=(_GUILD_ID,), teacher_roles=(_TEACHERS_ID,))
    app.confirmed_clock.witness(app.clock())  # the simulated Discord does not know the date
    env = _PromptEnv(MiniLabBot(app, COMMANDS), settle_timeout=120)
    env.backend.bot_user.name = "MiniLab"
    # simcord hands out ids in order, so users made before the bot starts keep theirs.
    users = [env.create_user(name) for name in _PEOPLE]
    await env.start()
    try:
        guild = env.create_guild("MiniLab", id=_GUILD_ID)
        teachers, passed = guild.create_role("Prof"), guild.create_role("Leçon 09 ✓")
        app.config = replace(
            app.config,
            teacher_roles=(teachers.id,),
            pass_roles=((LAB_LESSON, passed.id),),
        )
        channel = guild.create_text_channel(CHANNEL, topic="/help")
        people = [
            guild.add_member(user, roles=[teachers] if user is users[-1] else []) for user in users
        ]
        await env.settle()
        yield Classroom(env, channel, people)
    finally:
        await env.shutdown()
