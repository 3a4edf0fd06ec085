"""The unmodified bot in a local, Discord-like page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

import simcord

from bot.app import App, open_app
from bot.chat.client import MiniLabBot
from bot.config import Config
from bot.features.catalogue import COMMANDS
from quizzes.lessons import LAB_LESSON

CHANNEL = "questions-generation"
_PEOPLE = ("Élève A", "Élève B", "Élève C", "Prof")
_GUILD_ID = 1_000_000_000_000_000_000
_TEACHERS_ID = 1  # until the role exists, so that the commands are listed as with one
_TICK = 0.5

_WELCOME = """\
MiniLab is running, with no connection to Discord. Open:

  {url}

In the message box, type / and pick a command from the list, then press the arrow.
  /lab           the guided tour, buttons only: start here
  /generate      a sampled text beside the greedy one; press its buttons
  /temperature   the lesson's table, then your own settings
  /quiz          three questions that validate the lesson
  /progress      your restore code; switch "Viewing as" and try /restore
  /language      English, if you prefer
  /live          as "Prof": a class vote. /course report shows the results.

Enter adds one of the command's options; only the arrow sends. Replies come at the
bottom of the page. If a card stays on "thinking", press "Refresh preview".
Progress is kept in {folder}. Ctrl+C stops the demo."""


class Classroom(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]


def demo_config(real: Config) -> Config:
    """The author's lessons and texts, but a database and a key of its own."""
    return Config(
        data_dir=real.data_dir / "demo",
        language=real.language,
        own_lessons=real.lessons_dir,
        own_corpora=real.corpora_dir,
        llm=real.llm,
    )


@asynccontextmanager
async def open_classroom(app: App) -> AsyncIterator[Classroom]:
    app.config = replace(app.config, course_guilds=(_GUILD_ID,), teacher_roles=(_TEACHERS_ID,))
    env = simcord.Env(MiniLabBot(app, COMMANDS), settle_timeout=120)
    env.backend.bot_user.name = "MiniLab"
    # Ids are handed out in order. Made before the bot starts, people keep theirs between runs.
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


async def run_demo(real: Config, port: int | None) -> None:
    config = demo_config(real)
    async with (
        open_app(config, start_empty=True) as app,
        open_classroom(app) as (env, channel, people),
    ):
        page = env.preview(channel, viewers=people, layout="channel", port=port)
        async with page:
            print(_WELCOME.format(url=page.url, folder=config.data_dir), flush=True)
            closed = asyncio.ensure_future(page.wait_closed())
            while not (await asyncio.wait([closed], timeout=_TICK))[0]:
                # The simulated clock only moves when told to, and not during a click.
                with suppress(simcord.SetupError):
                    await env.advance_time(_TICK)
