"""Cards and forms as Discord's components."""

import io
import re
import secrets
import zlib
from typing import Any

import discord
from discord import ui

from bot.chat import undocumented
from bot.ui.cards import Attachment, Block, Card, Divider, Form, Menu, Picture, Row

_ACCENTS = {"lab": 0x74A0FF, "quiz": 0xB48CFF, "right": 0x48CDB0, "wrong": 0xFFA354}
_MENU_IDS = range(1000, 2**31)  # above the ids that Discord gives other components, from 1


def render_card(card: Card) -> tuple[ui.LayoutView, list[discord.File]]:
    files: list[discord.File] = []
    items: list[ui.Item[Any]] = []
    for block in card.blocks:
        if item := _item(block, files):
            if items and isinstance(items[-1], ui.TextDisplay) and not isinstance(block, Divider):
                items.append(ui.Separator(visible=False))
            items.append(item)
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=_ACCENTS[card.tone]))
    undocumented.keep_out_of_store(view)
    return view, files


def render_form(form: Form) -> ui.Modal:
    # A phone shows the values of the first form that it saw with an id, so each id is unique.
    modal = ui.Modal(title=form.title, custom_id=f"{form.id}~{secrets.token_hex(4)}")
    for field in form.fields:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            default=field.value or None,
            required=field.required,
            max_length=field.max_length,
        )
        modal.add_item(ui.Label(text=field.label, description=field.help, component=box))
    undocumented.keep_out_of_store(modal)
    return modal


def fresh_menu_id() -> int:
    """A new numeric id, without which the demo's page keeps showing a menu's last pick."""
    return secrets.choice(_MENU_IDS)


def routed_id(custom_id: str) -> str:
    """A `custom_id` without the random suffix that `render_form` adds."""
    return re.sub(r"~[0-9a-f]{8}\Z", "", custom_id)


def _item(block: Block, files: list[discord.File]) -> ui.Item[Any] | None:
    match block:
        case str() if block:
            return ui.TextDisplay(block)
        case Divider():
            return ui.Separator()
        case Row() if block.buttons:
            return ui.ActionRow(
                *(
                    ui.Button(
                        label=button.label,
                        custom_id=button.id,
                        style=discord.ButtonStyle[button.style],
                        emoji=button.emoji,
                        disabled=button.disabled,
                    )
                    for button in block.buttons
                )
            )
        case Menu():
            options = [discord.SelectOption(**option._asdict()) for option in block.options]
            return ui.ActionRow(
                ui.Select(
                    id=fresh_menu_id(),
                    custom_id=block.id,
                    placeholder=block.placeholder,
                    options=options,
                    max_values=block.most,
                )
            )
        case Picture():
            # The file is named after its content, so that no app shows an old cached picture.
            name = f"chart-{zlib.crc32(block.png):08x}.png"
            files.append(discord.File(io.BytesIO(block.png), name, description=block.alt))
            return ui.MediaGallery(discord.MediaGalleryItem(files[-1].uri, description=block.alt))
        case Attachment():
            files.append(discord.File(io.BytesIO(block.data), block.name))
            return ui.File(files[-1].uri)
    return None
