"""The Discord client."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

from bot.app import App
from bot.chat import clicks, retries, undocumented
from bot.chat import wording as text
from bot.chat.delivery import Reply
from bot.chat.failures import log_crash
from bot.chat.handling import answer
from bot.chat.roles import grant_owed_roles
from bot.chat.slash import Command, add_commands
from bot.chat.syncing import sync_if_changed
from bot.chat.translation import Translator
from bot.chat.turn import Refusal, Turn
from bot.config import Config
from bot.errors import OperatorError
from bot.ops.backups import keep_daily_backups
from bot.ops.no_course_server import own_material, withheld_notice
from bot.runtime.clock import ConfirmedClock
from bot.runtime.threads import until_cancelled
from bot.store import roles
from bot.store.expiry import delete_expired

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
undocumented.silence_voice_warnings()


class Tree(app_commands.CommandTree["MiniLabBot"]):
    async def on_error(
        self, interaction: discord.Interaction["MiniLabBot"], error: app_commands.AppCommandError, /
    ) -> None:
        """Handle a crash in `answer`, or a command that Discord still lists but the bot lacks."""
        if isinstance(error, app_commands.CommandInvokeError):
            log_crash(error.original)
            return
        log.warning("A command could not be run: %s", type(error).__name__)

        async def refuse(turn: Turn) -> Reply:
            raise Refusal(text.OLD_COMMAND)

        if interaction.type is discord.InteractionType.application_command:
            await answer(Turn(self.client.app, interaction), refuse)


class MiniLabBot(discord.Client):
    def __init__(
        self, app: App, commands: Sequence[Command], connector: aiohttp.BaseConnector | None = None
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
            http_trace=_watching_responses(app.confirmed_clock),
        )
        self.app = app
        undocumented.learn_hidden_names(self)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        add_commands(self.tree, app, commands)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        await sync_if_changed(self.tree, self.app.db)
        self.tidy.start()
        log.info("Invite the bot with %s", invite_link(self, self.app.config))

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))
        self._log_what_is_withheld()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._log_what_is_withheld()

    def _log_what_is_withheld(self) -> None:
        config, course = self.app.config, self.app.course
        if notice := withheld_notice(config, course, {it.id: it.name for it in self.guilds}):
            log.log(logging.WARNING if own_material(config, course) else logging.INFO, "%s", notice)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.app.confirmed_clock.witness(interaction.created_at.timestamp())
        if interaction.type in _CLICKS:
            try:
                await clicks.dispatch(self.app, interaction)
            # Left to discord.py, the log would hold the error's message, which can quote a learner.
            except Exception as error:
                log_crash(error)

    @tasks.loop(seconds=roles.RETRY_SECONDS)
    async def tidy(self) -> None:
        app = self.app
        if app.llm:
            app.llm.retry_if_failed()
        try:
            await app.db.write(delete_expired, app.confirmed_clock.now())
            await grant_owed_roles(app, self)
            # Skip the first loop, as learners may be waiting at start-up.
            if self.tidy.current_loop:
                await until_cancelled(keep_daily_backups, app.config, app.clock())
                await asyncio.to_thread(app.eraser.drop_expired, app.confirmed_clock.now())
        except (OperatorError, OSError) as error:
            log.error("%s", error)
        app.background.start(app.eraser.clear_residue())


def _watching_responses(clock: ConfirmedClock) -> aiohttp.TraceConfig:
    """Confirm the clock from Discord's `Date` headers, so data expires even on an idle bot."""

    async def read_date(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        with suppress(KeyError, ValueError):
            clock.witness(parsedate_to_datetime(ended.response.headers["Date"]).timestamp())

    trace = aiohttp.TraceConfig()
    trace.on_request_end.extend([read_date, retries.raise_if_forbidden])
    return trace


def invite_link(client: discord.Client, config: Config) -> str:
    # Answering an interaction needs no permission. These are for posting a shared card, updating a
    # posted one, and granting roles if any are configured.
    needed = discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        attach_files=True,
        read_message_history=True,
        manage_roles=bool(config.pass_roles),
    )
    return discord.utils.oauth_url(client.application_id or 0, permissions=needed)
