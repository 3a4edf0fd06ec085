"""/course selftest."""

from bot.features.selftest import command

COMMANDS = [command.COMMAND]
