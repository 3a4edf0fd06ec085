"""One interaction, and what the bot made of it."""

import asyncio
import time
from dataclasses import dataclass, field

from tests import discord_limits as limits

_PROGRESS = ("⏳", "✍️")


def text_of(message):
    texts = limits.of_type(message["components"], limits.TEXT)
    whole = "\n".join([message["content"], *(text["content"] for text in texts)])
    return whole.strip().replace("\u00a0", " ")


def ids_of(message):
    return [it["custom_id"] for it in limits.walk(message["components"]) if "custom_id" in it]


@dataclass
class Exchange:
    user_id: int
    clicked: dict | None
    picked: bool = False  # whether it came from a menu
    channel_id: str | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    acknowledged_in: float | None = None
    finished_in: float | None = None
    original_id: str | None = None
    thinking: bool = False
    message: dict | None = None
    modal: dict | None = None
    progress: list[str] = field(default_factory=list)

    @property
    def text(self):
        return text_of(self.message)

    @property
    def ids(self):
        return ids_of(self.message)

    @property
    def private(self):
        return bool(self.message["flags"] & limits.EPHEMERAL)

    @property
    def files(self):
        return [limits.file_name(it) for it in limits.media(self.message["components"])]

    @property
    def options(self):
        menus = limits.of_type(self.message["components"], limits.MENU)
        return {it["value"]: menu["custom_id"] for menu in menus for it in menu["options"]}

    def saw(self, message):
        """The first message that is no placeholder, notice, progress or redraw is the answer."""
        text = text_of(message)
        if text.startswith(_PROGRESS):
            self.progress.append(text)
        elif not (text.startswith(("…", "ℹ️")) or self._is_redraw(message)):
            self.finish(message)
        return message

    def finish(self, message=None, modal=None):
        if not self.finished.is_set():
            self.message, self.modal = message, modal
            self.finished_in = time.perf_counter() - self.sent_at
            self.finished.set()

    def _is_redraw(self, message):
        same = (lambda it: it["id"], text_of, ids_of)
        return self.picked and all(part(message) == part(self.clicked) for part in same)
