"""/course selftest."""

from bot.features.selftest import steps

COMMANDS = [steps.COMMAND]
