"""Running the client against Discord, and stopping it cleanly."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import aiohttp
import discord

from bot.app import App
from bot.chat import undocumented
from bot.chat.client import MiniLabBot
from bot.chat.slash import Command
from bot.config import Config
from bot.errors import OperatorError
from bot.ops import health
from bot.store.postgres_lock import ANOTHER_BOT

# Docker waits ten seconds before it kills.
_SECONDS_TO_FINISH = 8


async def serve(app: App, commands: Sequence[Command], token: str) -> None:
    """Run until cancelled, then finish the work in flight."""
    undocumented.log_reconnections_in_one_line()
    # discord.py sets no limit, and a class clicking at once would use up the file descriptors.
    connector = aiohttp.TCPConnector(limit=app.connections.limit)
    async with MiniLabBot(app, commands, connector) as bot:
        with reaching_discord(app.config):
            running = asyncio.create_task(_connect(bot, token))
            displaced = asyncio.create_task(app.db.displaced.wait())
            erasing = asyncio.create_task(app.eraser.follow_log(app.background))
            try:
                while not (running.done() or displaced.done()):
                    await asyncio.wait(
                        [running, displaced],
                        timeout=health.EVERY_SECONDS if bot.is_ready() else 1,
                        return_when=asyncio.FIRST_COMPLETED,
                    )
                    health.mark(app.config, undocumented.gateway_is_open(bot) and app.db.working)
                if displaced.done():
                    raise OperatorError(ANOTHER_BOT)
                running.result()
            finally:
                app.stopping = True
                if app.llm:
                    app.llm.stopping = True
                bot.tidy.cancel()
                erasing.cancel()
                health.mark(app.config, False)
                await app.background.finish(_SECONDS_TO_FINISH)
                running.cancel()
                displaced.cancel()


async def _connect(bot: MiniLabBot, token: str) -> None:
    await bot.login(token)
    if not await undocumented.connect(bot):
        raise OperatorError(
            "Discord's gateway cannot be reached. Check the network, and start again."
        )


@contextmanager
def reaching_discord(config: Config) -> Iterator[None]:
    """Use the configured API addresses, and turn connection failures into one-line errors."""
    undocumented.point_at(config.api_url, config.gateway_url)
    try:
        yield
    except discord.LoginFailure:
        raise OperatorError(
            "Discord rejected DISCORD_TOKEN. Reset the token on the developer portal's "
            "Bot page, and copy the new one."
        ) from None
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        raise OperatorError(f"Discord refused the bot: {error}") from None
    except (aiohttp.ClientError, OSError) as error:
        raise OperatorError(f"Discord cannot be reached ({error}). Check the network.") from None
