"""One module per command, with the handlers of its buttons. A handler parses, calls, renders."""

from bot.chat.commands import (
    answers,
    generate,
    help,
    language,
    progress,
    quiz,
    restore,
    temperature,
)

__all__ = ["COMMANDS", "answers"]

COMMANDS = [
    module.COMMAND for module in (generate, temperature, quiz, progress, restore, language, help)
]
