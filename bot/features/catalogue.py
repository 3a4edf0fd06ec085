"""Every feature's commands. Importing a feature is also what registers its buttons."""

from importlib import import_module
from pkgutil import iter_modules

from bot import features
from bot.chat.slash import Command
from bot.features.help import help_command

COMMANDS: list[Command] = [
    command
    for found in iter_modules(features.__path__, "bot.features.")
    if found.ispkg
    for command in getattr(import_module(found.name), "COMMANDS", [])
]
COMMANDS.append(help_command(COMMANDS))
