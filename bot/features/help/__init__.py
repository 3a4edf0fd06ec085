"""/help, /language and /course welcome."""

from bot.features.help import language, welcome
from bot.features.help.overview import help_command

__all__ = ["COMMANDS", "help_command"]

COMMANDS = [language.COMMAND, welcome.COMMAND]
