"""/help and /language."""

from bot.features.help import language, overview

__all__ = ["COMMANDS"]

COMMANDS = [language.COMMAND, overview.COMMAND]
