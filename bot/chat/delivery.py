"""Getting one reply to Discord, in time and in front of the right people."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from enum import Enum, auto
from typing import Any, NamedTuple

import discord

from bot.app import App
from bot.chat import edits, retries
from bot.chat.failures import FAILURES, UNKNOWN_MESSAGE
from bot.chat.render import render_card, render_form
from bot.ui.cards import Attachment, Card, Form, Picture

# An upload counts against Discord's three seconds. A chart is far smaller than this.
_QUICK_PICTURE_BYTES = 100_000
_PLACEHOLDER = Card(["…"])


class NewMessage(NamedTuple):
    """A reply that does not replace the clicked card. A string is sent as plain text.

    The clicked card stays as it is, or becomes `leaving` if the handler may replace it.
    """

    content: Card | str
    public: bool = False
    leaving: Card | None = None


Reply = Card | NewMessage | Form


class State(Enum):
    """How far the interaction has been answered, which decides what Discord accepts next."""

    # Discord takes one first response, within three seconds: a message, an edit of the clicked
    # message, a form or a deferral. A form cannot be sent in any later state.
    UNANSWERED = auto()
    # After a deferral, a click shows nothing new. A command shows a "thinking" message, whose
    # audience can no longer change, and which the first follow-up would replace.
    DEFERRED = auto()
    # The response has content. For 15 minutes it can be edited, and follow-ups are new messages.
    ANSWERED = auto()


class Delivery(ABC):
    """Sends the reply to one interaction, and defers by itself after `patience` seconds."""

    def __init__(
        self, app: App, interaction: discord.Interaction, patience: float, *, public: bool
    ) -> None:
        self._app, self._interaction = app, interaction
        self._public = public  # whether a `Card` reply is seen by everyone
        self._state = State.UNANSWERED
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(patience, self._start_deferral)

    @property
    def acknowledged(self) -> bool:
        return self._state is not State.UNANSWERED

    @property
    @abstractmethod
    def progress_is_private(self) -> bool: ...

    @abstractmethod
    def is_edit(self, reply: Reply) -> bool:
        """Whether `send` would now edit a message, rather than post a new one."""

    async def defer(self) -> None:
        self._start_deferral()
        if self._deferral is not None:
            await self._deferral

    async def progress(self, card: Card) -> None:
        """Show a slow handler's progress. Nothing is shown until the reply has been deferred."""
        if self.acknowledged:
            with suppress(*FAILURES):
                await self.defer()
                await self._show_progress(card)

    async def send(self, reply: Reply) -> None:
        if isinstance(reply, Form):
            self._timer.cancel()
            await self._interaction.response.send_modal(render_form(reply))
            self._state = State.ANSWERED
            return
        message = self._addressed(reply)
        await self._defer_if_needed(message)
        if not (isinstance(message.content, Card) and self.is_edit(reply)):
            await self.send_separately(message)
            return
        async with self._connection():
            await self._edit(message.content)
            await self._tidy_up(message)

    async def send_separately(self, reply: Card | NewMessage) -> None:
        """Post a new message, even where an edit would do."""
        message = self._addressed(reply)
        await self._defer_if_needed(message)
        async with self._connection():
            await self._post(message)
            await self._tidy_up(message)

    async def post_publicly(self, card: Card, mentions: discord.AllowedMentions) -> discord.Message:
        """Post in the interaction's channel ahead of the reply. This needs no permission."""
        await self._prepare_follow_up()
        async with self._connection():
            with retries.forbidden():
                return await self._interaction.followup.send(
                    **as_message(card), allowed_mentions=mentions, wait=True
                )

    async def add_note(self, text: str) -> None:
        """Add a private line after the reply."""
        async with self._connection():
            await self._interaction.followup.send(text, ephemeral=True)

    def _addressed(self, reply: Card | NewMessage) -> NewMessage:
        return reply if isinstance(reply, NewMessage) else NewMessage(reply, self._public)

    def _connection(self) -> AbstractAsyncContextManager[None]:
        """Wait for a spare connection, except for a first response, which has a deadline."""
        return self._app.connections.for_later_requests if self.acknowledged else nullcontext()

    async def _defer_if_needed(self, message: NewMessage) -> None:
        """Defer now if the upload is slow, and make sure that no deferral races with the reply."""
        self._timer.cancel()
        if self.acknowledged or _is_slow_to_upload(message.content):
            await self.defer()

    async def _prepare_follow_up(self) -> None:
        await self.defer()

    def _start_deferral(self) -> None:
        if self._state is State.UNANSWERED:
            self._state = State.DEFERRED
            self._deferral = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        # Discord may have accepted the deferral even if its response was lost, so carry on.
        with suppress(*FAILURES):
            thinking = self._interaction.message is None
            await self._interaction.response.defer(ephemeral=not self._public, thinking=thinking)

    async def _post(self, message: NewMessage) -> None:
        sent, private = as_message(message.content), not message.public
        if self.acknowledged:
            await self._interaction.followup.send(**sent, ephemeral=private)
        else:
            await self._interaction.response.send_message(**sent, ephemeral=private)
        self._state = State.ANSWERED

    @abstractmethod
    async def _edit(self, card: Card) -> None: ...

    @abstractmethod
    async def _show_progress(self, card: Card) -> None: ...

    async def _tidy_up(self, message: NewMessage) -> None:  # noqa: B027
        """Clean up after the reply is shown. Overrides must ignore any request that fails."""


class CommandDelivery(Delivery):
    """A command's reply is a new message, or fills the "thinking" message of its deferral."""

    @property
    def progress_is_private(self) -> bool:
        return not self._public

    def is_edit(self, reply: Reply) -> bool:
        if isinstance(reply, Form) or not self.acknowledged:
            return False
        content, public, _ = self._addressed(reply)
        # An edit cannot change who sees a message.
        return isinstance(content, Card) and public == self._public

    async def _defer_if_needed(self, message: NewMessage) -> None:
        if self._state is State.UNANSWERED:
            self._public = message.public  # a deferral fixes the audience
        await super()._defer_if_needed(message)

    async def _edit(self, card: Card) -> None:
        await self._interaction.edit_original_response(**as_edit(card))
        self._state = State.ANSWERED

    async def _post(self, message: NewMessage) -> None:
        if self._state is State.UNANSWERED:
            await super()._post(message)
            return
        await self._prepare_follow_up()
        await super()._post(message)
        with suppress(*FAILURES):
            await self._interaction.delete_original_response()

    async def _prepare_follow_up(self) -> None:
        await self.defer()
        if self._state is State.DEFERRED:
            # A follow-up would replace the "thinking" message, and take on its audience.
            try:
                await self._edit(_PLACEHOLDER)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise

    async def _show_progress(self, card: Card) -> None:
        await self._edit(card)


class ClickDelivery(Delivery):
    """A click's card replaces the clicked message if `in_place`. Any other reply is a new message.

    Picks in a menu and submitted forms are clicks too.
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
        super().__init__(app, interaction, patience, public=public)
        assert interaction.message is not None
        self._clicked, self._in_place = interaction.message, in_place
        data: Any = interaction.data
        self._menu_needs_redraw = "values" in data
        self._progress: discord.WebhookMessage | None = None

    @property
    def progress_is_private(self) -> bool:
        return True

    def is_edit(self, reply: Reply) -> bool:
        return self._in_place and isinstance(reply, Card)

    async def redraw(self) -> None:
        """Edit the clicked card without changing it. Its files are kept, not uploaded again."""
        await self._edit_clicked(edits.unchanged(self._clicked))

    async def _defer_if_needed(self, message: NewMessage) -> None:
        # If the first response is a new message, later edits go to it rather than to the clicked
        # card. Deferring keeps the clicked card editable.
        if message.leaving:
            self._start_deferral()
        await super()._defer_if_needed(message)

    async def _edit(self, card: Card) -> None:
        await self._edit_clicked(as_edit(card))

    async def _post(self, message: NewMessage) -> None:
        # A menu ignores a second pick of the same entry until its message has been edited.
        redraw, self._menu_needs_redraw = self._menu_needs_redraw, False
        if redraw and not edits.is_outdated(self._app, self._clicked):
            try:
                await self.redraw()
            except FAILURES:
                await self.defer()
        await super()._post(message)

    async def _edit_clicked(self, changes: dict[str, Any]) -> None:
        async def edit() -> object:
            if self.acknowledged:
                return await self._interaction.edit_original_response(**changes)
            response = await self._interaction.response.edit_message(**changes)
            return response and response.resource

        if edits.is_being_edited(self._app, self._clicked):
            await self.defer()  # waiting for the other edit could outlast the three seconds
        await edits.edit_in_turn(self._app, self._clicked.id, edit)
        self._state = State.ANSWERED

    async def _show_progress(self, card: Card) -> None:
        """Show progress in a new private message, so a failure leaves the clicked card intact."""
        view, _ = render_card(card)
        if self._progress is None:
            follow_up = self._interaction.followup
            self._progress = await follow_up.send(view=view, ephemeral=True, wait=True)
        else:
            await self._progress.edit(view=view)

    async def _tidy_up(self, message: NewMessage) -> None:
        with suppress(*FAILURES):
            if message.leaving and self._in_place:
                await self._edit(message.leaving)
            if self._progress is not None:
                await self._progress.delete()


def _is_slow_to_upload(content: Card | str) -> bool:
    return isinstance(content, Card) and any(
        isinstance(block, Attachment)
        or (isinstance(block, Picture) and len(block.png) > _QUICK_PICTURE_BYTES)
        for block in content.blocks
    )


def as_edit(card: Card) -> dict[str, Any]:
    view, files = render_card(card)
    # An edit keeps only the attachments that it names, so this drops those of the old card.
    return {"view": view, "attachments": files}


def as_message(content: Card | str) -> dict[str, Any]:
    if isinstance(content, str):
        return {"content": content}
    view, files = render_card(content)
    return {"view": view, "files": files}
