"""A command in a message's Apps menu. It gets that message's text with no privileged intent."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from discord import app_commands

from bot.app import App
from bot.chat.delivery import Reply
from bot.chat.handling import answer
from bot.chat.translation import described
from bot.chat.turn import Turn
from quizzes.wording import Text


class PickedMessage(NamedTuple):
    id: int
    author_id: int
    text: str


class MessageCommand(NamedTuple):
    name: str | Text
    handler: Callable[[Turn, PickedMessage], Awaitable[Reply]]

    def build(self, app: App) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            picked = PickedMessage(message.id, message.author.id, _text_of(message))
            await answer(Turn(app, interaction), lambda turn: self.handler(turn, picked))

        name = described(app, self.name) if isinstance(self.name, Text) else self.name
        return app_commands.ContextMenu(name=name, callback=callback, auto_locale_strings=False)


def _text_of(message: discord.Message) -> str:
    """A card, such as a question that the bot posted for someone, has no content."""
    cards = [it for it in message.components if isinstance(it, discord.Container)]
    texts = [it for card in cards for it in card.children if isinstance(it, discord.TextDisplay)]
    return message.content or "\n".join(it.content for it in texts)
