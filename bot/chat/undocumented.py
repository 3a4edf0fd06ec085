"""All that we use of discord.py beyond its documented API, and why its version is capped."""

import inspect
import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket


class KeptFile(NamedTuple):
    """An existing file to keep in an edit. Discord gives no `Attachment` for a card's files."""

    id: int | None
    filename: str

    def to_dict(self) -> dict[str, str]:
        return {"id": str(self.id), "filename": self.filename}


def learn_hidden_names(client: discord.Client) -> None:
    """A channel that the bot cannot view is cached as `___hidden___`.

    An interaction carries the real name, but discord.py prefers its cache.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def learn_then_parse(data: Any) -> None:
        carried = data.get("channel") or {}
        guild = client.get_guild(int(data.get("guild_id") or 0))
        cached = guild and guild.get_channel(int(carried.get("id") or 0))
        if cached and carried.get("name"):
            cached.name = carried["name"]
        parse(data)

    parsers["INTERACTION_CREATE"] = learn_then_parse


def keep_out_of_store(view: discord.ui.LayoutView | discord.ui.Modal) -> None:
    """discord.py keeps each view in memory unless it is stopped. We route clicks by id instead."""
    view.stop()


def declare_options(callback: Any, options: Sequence[inspect.Parameter]) -> None:
    """discord.py takes a command's options only from its callback's signature, so we write one."""
    interaction, *_ = inspect.signature(callback).parameters.values()
    callback.__signature__ = inspect.Signature([interaction, *options])


def silence_voice_warnings() -> None:
    """discord.py warns at each start that its voice libraries, which we never use, are missing."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def log_reconnections_in_one_line() -> None:
    """A dropped connection is routine, but discord.py logs each with a traceback."""

    def shorten(record: logging.LogRecord) -> bool:
        if record.exc_info and str(record.msg).startswith("Attempting a reconnect"):
            record.msg = f"{record.msg} ({type(record.exc_info[1]).__name__})"
            record.exc_info = None
        return True

    logging.getLogger("discord.client").addFilter(shorten)


def point_at(api_url: str | None, gateway_url: str | None) -> None:
    """discord.py has no setting for these addresses, which a proxy or a stand-in needs."""
    if api_url:
        discord.http.Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def gateway_is_open(client: discord.Client) -> bool:
    """`Client.is_ready` cannot tell, since it stays true while the client reconnects."""
    return bool(client.ws and client.ws.open)


async def connect(client: discord.Client) -> bool:
    """Returns False if the first connection fails, on which discord.py raises `AttributeError`."""
    try:
        await client.connect()
    except AttributeError:
        if client.ws is not None:
            raise
        return False
    return True


async def add_role(client: discord.Client, role: discord.Role, user_id: int, reason: str) -> None:
    """Takes a user's id: without the members intent, getting a `Member` costs another request."""
    await client.http.add_role(role.guild.id, user_id, role.id, reason=reason)


async def get_member(client: discord.Client, guild_id: int, user_id: int) -> None:
    """Like `Guild.fetch_member`, but works just after a start, before the server is cached."""
    await client.http.get_member(guild_id, user_id)


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """What `sync` would send, translations included, to tell whether it needs sending."""
    assert tree.translator is not None
    return [await it.get_translated_payload(tree, tree.translator) for it in tree.get_commands()]
