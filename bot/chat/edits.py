"""Editing a posted card: one edit at a time, and a redraw never undoes a newer edit."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import ui

from bot.app import App
from bot.chat import undocumented
from bot.chat.failures import FAILURES
from bot.chat.render import fresh_menu_id, render_card
from bot.ui.cards import Card

# The gateway and the REST API may round the time of an edit differently.
_ROUNDING_SECONDS = 0.002


def asked_for(message: discord.Message, user_id: int) -> bool:
    """Whether the message is the reply to this user's command or click."""
    origin = message.interaction_metadata
    return origin is not None and origin.user.id == user_id


def is_being_edited(app: App, message: discord.Message) -> bool:
    return message.id in app.editing and app.editing[message.id].locked()


def is_outdated(app: App, message: discord.Message) -> bool:
    """Whether the bot has edited the message since `message` was received, or is doing so."""
    seen = message.edited_at.timestamp() if message.edited_at else 0
    latest = app.edited_at.get(message.id) or 0
    return latest > seen + _ROUNDING_SECONDS or is_being_edited(app, message)


async def edit_in_turn(app: App, message_id: int, edit: Callable[[], Awaitable[object]]) -> None:
    """Run `edit` after any other edit of this message. It must return the edited message."""
    async with app.editing.setdefault(message_id, asyncio.Lock()):
        edited = await edit()
        if isinstance(edited, discord.Message) and edited.edited_at:
            app.edited_at.put(message_id, edited.edited_at.timestamp())


def unchanged(message: discord.Message) -> dict[str, Any]:
    """The arguments of an edit that changes nothing. Files are kept, not uploaded again."""
    view, kept = ui.LayoutView.from_message(message, timeout=None), []

    def keep(media: discord.UnfurledMediaItem) -> str:
        name = PurePosixPath(urlsplit(media.url).path).name
        kept.append(undocumented.KeptFile(media.attachment_id, name))
        return f"attachment://{name}"

    for item in view.walk_children():
        if isinstance(item, ui.Select):
            item.id = fresh_menu_id()
        elif isinstance(item, ui.File):
            item.media = keep(item.media)
        elif isinstance(item, ui.MediaGallery):
            item.items = [
                discord.MediaGalleryItem(keep(it.media), description=it.description)
                for it in item.items
            ]
    undocumented.keep_out_of_store(view)
    return {"view": view, "attachments": kept}


async def edit_as_the_bot(app: App, message: discord.PartialMessage, card: Card) -> None:
    """Edit with the bot's token, which never expires but needs the bot to see the channel."""
    view, files = render_card(card)
    # On an edit with no `content`, discord.py omits the client's default `allowed_mentions`.
    nobody = discord.AllowedMentions.none()
    await edit_in_turn(
        app, message.id, lambda: message.edit(view=view, attachments=files, allowed_mentions=nobody)
    )


async def update_public(
    app: App, interaction: discord.Interaction, message_id: int, card: Card
) -> bool:
    """Replace a card in this channel. False if it is gone, someone else's, or out of reach."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    try:
        message = await channel.fetch_message(message_id)
        if not asked_for(message, interaction.user.id):
            return False
        await edit_as_the_bot(app, message, card)
    except FAILURES:
        return False
    return True
