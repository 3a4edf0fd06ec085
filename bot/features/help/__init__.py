"""/help, /language and /course welcome."""

from bot.features.help import language, welcome
from bot.features.help.overview import help_command
from bot.features.help.welcome import welcome_card

__all__ = ["COMMANDS", "help_command", "welcome_card"]

COMMANDS = [language.COMMAND, welcome.COMMAND]
