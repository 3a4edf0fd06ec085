"""/help and /language."""

from bot.features.help import language
from bot.features.help.overview import help_command

__all__ = ["COMMANDS", "help_command"]

COMMANDS = [language.COMMAND]
