"""The probes of /course selftest: each kind of request to Discord, tried with no fallback."""

from collections.abc import Awaitable
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

import discord

from bot.chat import edits
from bot.chat.delivery import ClickDelivery, as_edit, as_message
from bot.chat.destinations import lesson_channel
from bot.chat.failures import FAILURES
from bot.chat.posting import send_as_the_bot
from bot.chat.turn import Refusal, Turn
from bot.ui.cards import Card


class Probe(Enum):
    """The probes, in the order in which they are tried."""

    DEFERRED = auto()
    PICTURE_ADDED = auto()
    FOLLOW_UP = auto()
    PICTURE_REPLACED = auto()
    REDRAW = auto()
    FILE = auto()
    POST = auto()
    POST_EDITED = auto()
    CLEAN_UP = auto()
    CLICK_NEW_PICTURE = auto()
    CLICK_KEPT_PICTURE = auto()
    DIRECT = auto()
    FINAL_SPACE = auto()


class Outcome(IntEnum):
    """How a probe went. Any other number is the error code that Discord refused it with."""

    WORKED = 0
    FAILED = 1
    NOT_TRIED = 2


class Samples(NamedTuple):
    title: str  # of a forum post
    plain: Card
    picture: Card
    other_picture: Card
    file: Card
    over: Card  # replaces the test post, in case it cannot be deleted


class Probing:
    def __init__(self, turn: Turn) -> None:
        assert turn.delivery is not None
        self._turn, self._delivery, self._interaction = turn, turn.delivery, turn.interaction
        self.outcomes: dict[Probe, int] = {}

    async def after_a_deferral(self, samples: Samples) -> None:
        """Run a command's probes. Only the reply remains, for the handler's card to replace."""
        await self._delivery.defer()
        edit = self._interaction.edit_original_response
        added = await self._try(Probe.PICTURE_ADDED, edit(**as_edit(samples.picture)))
        self._expect(Probe.PICTURE_ADDED, len(_files(added)) == 1)
        # Until the reply has content, a follow-up would take its place.
        if await self._try(Probe.DEFERRED, edit(**as_edit(samples.plain))):
            await self._follow_ups(samples)
        await self._post(samples)

    async def directly(self, card: Card) -> None:
        """Probe a reply that is sent with no deferral, after a click or a form."""
        if not self._delivery.acknowledged:
            await self._try(Probe.DIRECT, self._delivery.send(card))

    async def new_picture(self, card: Card) -> None:
        """Probe a click whose first response replaces the clicked card with `card`."""
        if not self._delivery.acknowledged:
            probe, before = Probe.CLICK_NEW_PICTURE, _files(self._interaction.message)
            await self._try(probe, self._delivery.send(card))
            after = await self._files_shown(probe)
            self._expect(probe, len(after) == 1 and after != before)

    async def kept_picture(self) -> None:
        """Probe a click whose first response redraws the clicked card, keeping its picture."""
        probe, before = Probe.CLICK_KEPT_PICTURE, _files(self._interaction.message)
        if before and isinstance(self._delivery, ClickDelivery) and not self._delivery.acknowledged:
            await self._try(probe, self._delivery.redraw())
            self._expect(probe, await self._files_shown(probe) == before)

    async def _files_shown(self, probe: Probe) -> list[str]:
        if self.outcomes[probe] != Outcome.WORKED:
            return []
        return _files(await self._try(probe, self._interaction.original_response()))

    async def _follow_ups(self, samples: Samples) -> None:
        if first := await self._try(Probe.FOLLOW_UP, self._follow_up(samples.picture)):
            self._expect(Probe.FOLLOW_UP, first.flags.ephemeral and len(_files(first)) == 1)
            replacing = first.edit(**as_edit(samples.other_picture))
            second = await self._try(Probe.PICTURE_REPLACED, replacing)
            self._expect(Probe.PICTURE_REPLACED, _files(second) not in ([], _files(first)))
            shown = second or first
            again = await self._try(Probe.REDRAW, shown.edit(**edits.unchanged(shown)))
            self._expect(Probe.REDRAW, _files(again) == _files(shown))
            await self._try(Probe.CLEAN_UP, first.delete())
        if file := await self._try(Probe.FILE, self._follow_up(samples.file)):
            self._expect(Probe.FILE, len(_files(file)) == 1)
            await self._try(Probe.CLEAN_UP, file.delete())

    async def _follow_up(self, card: Card) -> Any:
        return await self._interaction.followup.send(**as_message(card), ephemeral=True, wait=True)

    async def _post(self, samples: Samples) -> None:
        assert self._interaction.guild is not None
        try:
            channel = lesson_channel(self._interaction.guild, self._turn.course.lab_channel)
        except Refusal:
            self.outcomes[Probe.POST] = Outcome.FAILED
            return
        sending = send_as_the_bot(channel, samples.picture, samples.title)
        if posted := await self._try(Probe.POST, sending):
            await self._try(Probe.POST_EDITED, self._read_and_edit(posted, samples.over))
            whole = posted.channel if isinstance(channel, discord.ForumChannel) else posted
            await self._try(Probe.CLEAN_UP, whole.delete())

    async def _read_and_edit(self, posted: discord.Message, card: Card) -> None:
        await edits.edit_as_the_bot(self._turn.app, await posted.fetch(), card)

    async def _try(self, probe: Probe, request: Awaitable[Any]) -> Any:
        """Make the request and record the outcome. Returns the response, or None if it failed."""
        try:
            answer = await request
        except FAILURES as error:
            refused = isinstance(error, discord.HTTPException) and (error.code or error.status)
            self.outcomes[probe] = refused or Outcome.FAILED
            return None
        self.outcomes.setdefault(probe, Outcome.WORKED)
        return answer

    def _expect(self, probe: Probe, as_it_should_be: bool) -> None:
        if self.outcomes[probe] == Outcome.WORKED and not as_it_should_be:
            self.outcomes[probe] = Outcome.FAILED


def _files(message: discord.Message | None) -> list[str]:
    return [it.filename for it in edits.unchanged(message)["attachments"]] if message else []
