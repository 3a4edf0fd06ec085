"""The number of votes on a live round's public message."""

import asyncio

import aiohttp
import discord
from discord.ext import tasks

from bot.app import App
from bot.cards.teaching.live import open_round_card
from bot.chat.render import render_card
from bot.errors import StoreError
from bot.store import rounds
from bot.text import Speaker

EVERY_SECONDS = 2.0
_AFTER_A_REFUSAL = 60


class VoteCounter:
    """However many vote, the message is edited at most once in `EVERY_SECONDS`."""

    def __init__(self, app: App, round_id: int, message: discord.PartialMessage) -> None:
        self._app, self._round_id, self._message = app, round_id, message
        self._editing = asyncio.Lock()
        self._outdated = True
        task = self._keep_up.start()
        app.background.watch(task)
        task.add_done_callback(lambda _: _counters.pop(round_id))

    def note_vote(self) -> None:
        self._outdated = True

    async def stop(self) -> None:
        """Wait out an edit under way, which would otherwise land on top of the result."""
        async with self._editing:
            self._keep_up.cancel()

    @tasks.loop(seconds=EVERY_SECONDS, reconnect=False)
    async def _keep_up(self) -> None:
        if not self._outdated:
            self._keep_up.cancel()
            return
        self._outdated = False
        try:
            async with self._editing:
                await self._edit()
        except (discord.Forbidden, discord.NotFound):
            # Each try would fail again, and failures count against the bot.
            self._keep_up.change_interval(seconds=_AFTER_A_REFUSAL)
        except (discord.HTTPException, aiohttp.ClientError, OSError, StoreError):
            pass  # the count is a courtesy, and the next vote brings it up to date

    async def _edit(self) -> None:
        db, channel_id = self._app.db, self._message.channel.id
        voters = await db.read(rounds.voters, self._round_id)
        current = await db.read(rounds.find_round, self._round_id, channel_id)
        if current is not None and current.tally is None:
            card = open_round_card(Speaker(self._app.config.language), current, voters)
            await self._message.edit(view=render_card(card)[0])


_counters: dict[int, VoteCounter] = {}


def count_vote(app: App, round_id: int, interaction: discord.Interaction) -> None:
    if round_id in _counters:
        _counters[round_id].note_vote()
    elif interaction.message is not None:
        # Edited as the bot, since the token of the command that posted it lasts 15 minutes.
        channel = interaction.client.get_partial_messageable(interaction.message.channel.id)
        _counters[round_id] = VoteCounter(
            app, round_id, channel.get_partial_message(interaction.message.id)
        )


async def stop_counting(round_id: int) -> None:
    if counter := _counters.get(round_id):
        await counter.stop()
