"""Sending the commands to Discord, only when they differ from what it has."""

import hashlib
import json
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat import undocumented
from bot.store import state
from bot.store.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[Any], db: Database) -> None:
    wanted = await undocumented.command_payloads(tree)

    def summary(remote: Sequence[app_commands.AppCommand]) -> str:
        # The hash covers Discord's current list too, so a list changed elsewhere is sent again.
        held = sorted((it.id, it.name, it.description, len(it.options)) for it in remote)
        return hashlib.sha256(json.dumps([wanted, held], sort_keys=True).encode()).hexdigest()

    last = await db.read(state.get, "synced_commands")
    try:
        if last is None or last != summary(await tree.fetch_commands()):
            await db.write(state.put, "synced_commands", summary(await tree.sync()))
            log.info("Sent the commands to Discord")
    except discord.DiscordServerError as error:
        if last is None:
            raise
        log.warning("Starting with the commands that Discord already has: %s", error)
