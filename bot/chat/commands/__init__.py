"""One module per command, with the handlers of its buttons. A handler parses, calls, renders."""

from bot.chat.commands import (
    answers,
    explore,
    generate,
    help,
    lab,
    language,
    practice,
    progress,
    quiz,
    restore,
    teaching,
    temperature,
)

# Importing a module is what registers its buttons.
__all__ = ["COMMANDS", "answers", "explore", "practice"]

COMMANDS = [
    module.COMMAND
    for module in (lab, generate, temperature, quiz, progress, restore, language, help)
] + teaching.COMMANDS
