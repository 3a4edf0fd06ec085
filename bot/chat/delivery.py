"""Getting one reply to Discord, in time and in front of the right people."""

import asyncio
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.chat.render import render_card, render_form
from bot.ui.cards import Card, Form


class NewMessage(NamedTuple):
    """A new message, which leaves the clicked one as it is. A string goes without a card."""

    content: Card | str
    public: bool = False


Reply = Card | NewMessage | Form


class Delivery:
    """Defers by itself when the handler is slow, so that no handler has to think of it.

    A plain card answers a command, or replaces the clicked message if `in_place`.
    """

    def __init__(
        self, interaction: discord.Interaction, patience: float, *, public: bool, in_place: bool
    ) -> None:
        self._interaction, self._public, self._in_place = interaction, public, in_place
        self._deferral: asyncio.Task[Any] | None = None
        self._progress: discord.WebhookMessage | None = None
        self._timer = asyncio.get_running_loop().call_later(patience, self._defer)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    async def progress(self, card: Card) -> None:
        """Under a clicked card it is a new message, so that a failure leaves that card whole."""
        if self._deferral is None:
            return
        with suppress(discord.HTTPException, aiohttp.ClientError):
            await self._deferral
            view, _ = render_card(card)
            if self._interaction.message is None:
                await self._interaction.edit_original_response(view=view)
            elif self._progress is None:
                self._progress = await self._interaction.followup.send(
                    view=view, ephemeral=True, wait=True
                )
            else:
                await self._progress.edit(view=view)

    async def send(self, reply: Reply) -> None:
        self._timer.cancel()
        if self._deferral is not None:
            await self._deferral
        if isinstance(reply, Form):
            await self._interaction.response.send_modal(render_form(reply))
        elif isinstance(reply, NewMessage):
            await self._new_message(*reply)
        elif self._in_place:
            await self._replace(reply)
        else:
            await self._new_message(reply, self._public)
        if self._progress is not None:
            await self._progress.delete()

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        # Discord may have taken it although its answer was lost, so the reply is tried anyway.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            thinking = self._interaction.message is None
            await self._interaction.response.defer(ephemeral=not self._public, thinking=thinking)

    async def _replace(self, card: Card) -> None:
        view, files = render_card(card)
        # Always naming the attachments drops the old ones, and only those.
        if self.deferred:
            await self._interaction.edit_original_response(view=view, attachments=files)
        else:
            await self._interaction.response.edit_message(view=view, attachments=files)

    async def _new_message(self, content: Card | str, public: bool) -> None:
        interaction = self._interaction
        if not self.deferred:
            await interaction.response.send_message(**_payload(content), ephemeral=not public)
        elif interaction.message is not None:
            await interaction.followup.send(**_payload(content), ephemeral=not public)
        elif public == self._public and isinstance(content, Card):
            await self._replace(content)
        else:
            # A deferral fixed who sees its message, and the first follow-up would take its place.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(**_payload(content), ephemeral=not public)
            await interaction.delete_original_response()


def _payload(content: Card | str) -> dict[str, Any]:
    if isinstance(content, str):
        return {"content": content}
    view, files = render_card(content)
    return {"view": view, "files": files}
