"""The number of votes on a live round's public message."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord.ext import tasks

from bot.app import App
from bot.chat.edits import edit_as_the_bot
from bot.chat.failures import FAILURES
from bot.errors import StoreError
from bot.ui.cards import Card

Redraw = Callable[[], Awaitable[Card | None]]  # None once the round is closed

EVERY_SECONDS = 2.0
_AFTER_A_REFUSAL = 60


class VoteCounter:
    """However many vote, the message is edited at most once in `EVERY_SECONDS`."""

    def __init__(
        self, app: App, round_id: int, message: discord.PartialMessage, redraw: Redraw
    ) -> None:
        self._app, self._message, self._redraw = app, message, redraw
        self._editing = asyncio.Lock()
        self._outdated = True
        task = self._keep_up.start()
        app.background.watch(task)
        task.add_done_callback(lambda _: _counters.pop(round_id))

    def note_vote(self) -> None:
        self._outdated = True

    async def stop(self) -> None:
        """Stop, once any edit under way has ended, since it could overwrite the result."""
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
            # Retrying soon would fail again, and Discord blocks bots that fail too often.
            self._keep_up.change_interval(seconds=_AFTER_A_REFUSAL)
        except (*FAILURES, StoreError):
            pass  # the count is not essential, and the next vote updates it

    async def _edit(self) -> None:
        if card := await self._redraw():
            await edit_as_the_bot(self._app, self._message, card)


_counters: dict[int, VoteCounter] = {}


def count_vote(app: App, round_id: int, interaction: discord.Interaction, redraw: Redraw) -> None:
    if round_id in _counters:
        _counters[round_id].note_vote()
    elif interaction.message is not None:
        # The bot's own token is used, since an interaction's token expires after 15 minutes.
        channel = interaction.client.get_partial_messageable(interaction.message.channel.id)
        _counters[round_id] = VoteCounter(
            app, round_id, channel.get_partial_message(interaction.message.id), redraw
        )


async def stop_counting(round_id: int) -> None:
    if counter := _counters.get(round_id):
        await counter.stop()
