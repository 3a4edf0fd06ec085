"""The unmodified bot in a local, Discord-like page."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import simcord
from simcord.preview import Preview

from bot.app import App, open_app
from bot.chat.client import MiniLabBot
from bot.config import Config, demo_config
from bot.features.catalogue import COMMANDS
from quizzes.lessons import LAB_LESSON

CHANNEL = "questions-generation"
_PEOPLE = ("Élève A", "Élève B", "Élève C", "Prof")
_GUILD_ID = 1_000_000_000_000_000_000
_TEACHERS_ID = 1  # until the role exists, so that the commands are listed as with one
_LONGEST_CATCH_UP = 10  # seconds, so that a form left open does not expire

_WELCOME = """\
MiniLab is running, with no connection to Discord. Open:

  {url}

Press a button on the welcome card. Or type / in the message box, pick a command
from the list, and press the arrow.
  /ask           a question about the lesson, in your own words
  /lab           the guided tour, buttons only
  /generate      a sampled text beside the greedy one; press its buttons
  /temperature   the lesson's table, then your own settings
  /quiz          three questions that validate the lesson
  /progress      your restore code; switch "Viewing as" and try /restore
  /language      English, if you prefer
  /live          as "Prof": a class vote. /course report shows the results.

Enter adds one of the command's options; only the arrow sends.
Progress is kept in {folder}. Ctrl+C stops the demo."""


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


async def run_demo(real: Config, port: int | None) -> None:
    real.make_data_dir()  # else the demo's folder would create it, open to every account
    config = demo_config(real)
    async with open_app(config, start_empty=True) as app, open_classroom(app) as room:
        await room.people[-1].slash(room.channel, "course welcome")
        async with open_page(room, port) as page:
            print(_WELCOME.format(url=page.url, folder=config.data_dir), flush=True)
            await page.wait_closed()
