"""Getting one reply to Discord, in time and in front of the right people."""

import asyncio
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple

import discord

from bot.app import App
from bot.chat import edits
from bot.chat.failures import FAILURES, UNKNOWN_MESSAGE
from bot.chat.render import render_card, render_form
from bot.ui.cards import Attachment, Card, Form, Picture

# An upload counts against the three seconds. A chart is far smaller than this.
_QUICK_PICTURE_BYTES = 100_000
_PLACEHOLDER = Card(["…"])


class NewMessage(NamedTuple):
    """A new message. A string goes without a card.

    The clicked card stays as it is, or becomes `leaving` if the handler may replace it.
    """

    content: Card | str
    public: bool = False
    leaving: Card | None = None


Reply = Card | NewMessage | Form


class Delivery:
    """Defers by itself when the handler is slow, so that no handler has to think of it.

    A plain card answers a command, or replaces the clicked message if `in_place`.
    """

    def __init__(
        self,
        app: App,
        interaction: discord.Interaction,
        patience: float,
        *,
        public: bool,
        in_place: bool,
    ) -> None:
        self._app, self._interaction, self._clicked = app, interaction, interaction.message
        self.public, self.in_place = public, in_place
        data: Any = interaction.data
        self._menu_is_stuck = self._clicked is not None and "values" in data
        self._deferral: asyncio.Task[None] | None = None
        self._blank = True  # whether a deferred command still shows "thinking"
        self._progress: discord.WebhookMessage | None = None
        self._timer = asyncio.get_running_loop().call_later(patience, self._start_deferral)

    @property
    def acknowledged(self) -> bool:
        return self._deferral is not None or self._interaction.response.is_done()

    @property
    def progress_is_private(self) -> bool:
        return self._clicked is not None or not self.public

    def edits(self, reply: Reply) -> bool:
        """Whether `reply` goes out as an edit, rather than as a message of its own."""
        if self._clicked is not None:
            return self.in_place and isinstance(reply, Card)
        content, public, _ = self.as_new_message(reply)
        return self.acknowledged and public == self.public and isinstance(content, Card)

    def as_new_message(self, reply: Reply) -> NewMessage:
        assert not isinstance(reply, Form)
        return reply if isinstance(reply, NewMessage) else NewMessage(reply, self.public)

    async def defer(self) -> None:
        self._timer.cancel()
        self._start_deferral()
        if self._deferral is not None:
            await self._deferral

    async def progress(self, card: Card) -> None:
        """Under a clicked card it is a new message, so that a failure leaves that card whole."""
        if self._deferral is None:
            return
        with suppress(*FAILURES):
            await self._deferral
            view, _ = render_card(card)
            if self._clicked is None:
                await self._fill(card)
            elif self._progress is None:
                self._progress = await self._interaction.followup.send(
                    view=view, ephemeral=True, wait=True
                )
            else:
                await self._progress.edit(view=view)

    async def send(self, reply: Reply, *, apart: bool = False) -> None:
        """With `apart`, it is a message of its own even where it could be an edit."""
        self._timer.cancel()
        if isinstance(reply, Form):
            await self._interaction.response.send_modal(render_form(reply))
            return
        content, public, leaving = self.as_new_message(reply)
        if not self.acknowledged and self._clicked is None:
            self.public = public
        if self._deferral is not None or leaving or _is_slow_to_upload(content):
            await self.defer()
        async with self._app.rush.later_requests if self.acknowledged else nullcontext():
            if apart or not self.edits(reply):
                await self._redraw_menu()
                await self._new_message(content, public)
            elif isinstance(content, Card):
                await (self._fill(content) if self._clicked is None else self._replace(content))
            with suppress(*FAILURES):  # the answer is there, whatever becomes of these
                if leaving and self.in_place:
                    await self._replace(leaving)
                if self._progress is not None:
                    await self._progress.delete()

    async def add_note(self, text: str) -> None:
        """A private line, after the reply."""
        async with self._app.rush.later_requests:
            await self._interaction.followup.send(text, ephemeral=True)

    def _start_deferral(self) -> None:
        if not self.acknowledged:
            self._deferral = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        # Discord may have taken it although its answer was lost, so the reply is tried anyway.
        with suppress(*FAILURES):
            thinking = self._clicked is None
            await self._interaction.response.defer(ephemeral=not self.public, thinking=thinking)
        self._app.rush.acknowledged(self._interaction.user.id)

    async def _redraw_menu(self) -> None:
        """A menu ignores a second pick of the same entry until its message has been edited."""
        stuck, self._menu_is_stuck = self._menu_is_stuck, False
        if stuck and self._clicked and not edits.is_outdated(self._app, self._clicked):
            try:
                await self._edit_clicked(edits.unchanged(self._clicked))
            except FAILURES:
                await self.defer()

    async def _replace(self, card: Card) -> None:
        await self._edit_clicked(as_edit(card))

    async def _edit_clicked(self, changes: dict[str, Any]) -> None:
        async def edit() -> object:
            if self.acknowledged:
                return await self._interaction.edit_original_response(**changes)
            response = await self._interaction.response.edit_message(**changes)
            return response and response.resource

        assert self._clicked is not None
        if edits.is_being_edited(self._app, self._clicked):
            await self.defer()
        await edits.edit_in_turn(self._app, self._clicked.id, edit)

    async def _fill(self, card: Card) -> None:
        await self._interaction.edit_original_response(**as_edit(card))
        self._blank = False

    async def _new_message(self, content: Card | str, public: bool) -> None:
        interaction = self._interaction
        if not self.acknowledged:
            await interaction.response.send_message(**as_message(content), ephemeral=not public)
            return
        if self._clicked is None and self._blank:
            # The first follow-up would take the deferral's place, and be seen by the same people.
            try:
                await self._fill(_PLACEHOLDER)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
        await interaction.followup.send(**as_message(content), ephemeral=not public)
        if self._clicked is None:
            with suppress(*FAILURES):
                await interaction.delete_original_response()


def _is_slow_to_upload(content: Card | str) -> bool:
    return isinstance(content, Card) and any(
        isinstance(block, Attachment)
        or (isinstance(block, Picture) and len(block.png) > _QUICK_PICTURE_BYTES)
        for block in content.blocks
    )


def as_edit(card: Card) -> dict[str, Any]:
    view, files = render_card(card)
    # Always naming the attachments drops the old ones, and only those.
    return {"view": view, "attachments": files}


def as_message(content: Card | str) -> dict[str, Any]:
    if isinstance(content, str):
        return {"content": content}
    view, files = render_card(content)
    return {"view": view, "files": files}
