"""A command in a message's Apps menu. It gets that message's text with no privileged intent."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from discord import app_commands

from bot.app import App
from bot.chat.delivery import Reply
from bot.chat.handling import answer
from bot.chat.picked_message import PickedMessage, read_picked
from bot.chat.translation import described
from bot.chat.turn import Turn
from quizzes.wording import Text


class MessageCommand(NamedTuple):
    name: str | Text
    handler: Callable[[Turn, PickedMessage], Awaitable[Reply]]
    teachers: bool = False
    opens_form: bool = False

    def build(self, app: App) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            async def handle(turn: Turn) -> Reply:
                return await self.handler(turn, await read_picked(turn, message))

            turn = Turn(app, interaction)
            await answer(turn, handle, teachers=self.teachers, opens_form=self.opens_form)

        name = described(app, self.name) if isinstance(self.name, Text) else self.name
        return app_commands.ContextMenu(name=name, callback=callback, auto_locale_strings=False)
