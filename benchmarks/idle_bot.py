"""The baseline: a discord.py bot whose one command does nothing."""

import os

import discord
import yarl
from discord.gateway import DiscordWebSocket

discord.http.Route.BASE = os.environ["MINILAB_DISCORD_API_URL"]
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["MINILAB_DISCORD_GATEWAY_URL"])
client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def nothing(interaction: discord.Interaction):
    await interaction.response.send_message("ok")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
