"""The Discord client."""

import logging

import aiohttp
import discord
import yarl
from discord import app_commands
from discord.ext import tasks
from discord.gateway import DiscordWebSocket

from bot.app import App
from bot.chat import clicks
from bot.chat.answering import answer
from bot.chat.commands import COMMANDS
from bot.chat.delivery import Reply
from bot.chat.roles import grant_owed_roles
from bot.chat.slash import Translator, described
from bot.chat.turn import Refusal, Turn
from bot.errors import OperatorError, StoreError
from bot.store import roles, rounds, runs
from bot.text import common
from bot.text import help as help_text

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# discord.py sets no limit, and a class clicking at once would use up the file descriptors.
_CONNECTIONS = 100


class Tree(app_commands.CommandTree["MiniLabBot"]):
    async def on_error(
        self, interaction: discord.Interaction["MiniLabBot"], error: app_commands.AppCommandError, /
    ) -> None:
        """Handlers catch their own errors, so this is a command from an older list."""
        log.warning("A command could not be run: %s", type(error).__name__)

        async def refuse(turn: Turn) -> Reply:
            raise Refusal(common.OLD_COMMAND)

        if interaction.type is discord.InteractionType.application_command:
            await answer(Turn(self.client.app, interaction), refuse)


class MiniLabBot(discord.Client):
    def __init__(self, app: App, connector: aiohttp.BaseConnector | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
        )
        self.app = app
        self.tree = Tree(self)
        course = app_commands.Group(
            name="course",
            description=described(app, help_text.COMMANDS["course"]),
            auto_locale_strings=False,
        )
        for command in COMMANDS:
            (course if command.name.startswith("course ") else self.tree).add_command(
                command.build(app)
            )
        self.tree.add_command(course)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        await self.tree.sync()
        self.tidy.start()
        log.info("Invite the bot with %s", self.invite_link())

    def invite_link(self) -> str:
        # Answering an interaction takes no permission. These are for posting a shared run,
        # counting live votes and, only if there are any, granting roles.
        needed = discord.Permissions(
            view_channel=True, send_messages=True, manage_roles=bool(self.app.config.pass_roles)
        )
        return discord.utils.oauth_url(self.application_id or 0, permissions=needed)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d server(s)", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS:
            await clicks.dispatch(self.app, interaction)

    @tasks.loop(seconds=roles.RETRY_SECONDS)
    async def tidy(self) -> None:
        try:
            for delete_expired in (runs.delete_expired, rounds.delete_expired):
                await self.app.db.write(delete_expired, self.app.now())
            await grant_owed_roles(self.app, self)
        except StoreError as error:
            log.error("%s", error)


async def serve(app: App, token: str) -> None:
    """Run until cancelled."""
    config = app.config
    if config.api_url:
        discord.http.Route.BASE = config.api_url.rstrip("/")
    if config.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with MiniLabBot(app, aiohttp.TCPConnector(limit=_CONNECTIONS)) as bot:
        try:
            await bot.start(token)
        except discord.LoginFailure:
            raise OperatorError(
                "Discord rejected DISCORD_TOKEN. Reset the token on the developer portal's "
                "Bot page, and copy the new one."
            ) from None
        except (discord.HTTPException, discord.ConnectionClosed) as error:
            raise OperatorError(f"Discord refused to start the bot: {error}") from None
        except (aiohttp.ClientError, OSError) as error:
            raise OperatorError(
                f"Discord cannot be reached ({error}). Check the network."
            ) from None
        finally:
            bot.tidy.cancel()
