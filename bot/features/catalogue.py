"""Every command. Importing a feature is also what registers its buttons."""

from bot.chat.slash import Command
from bot.features import explore, help, lab, progress, quiz, teaching, tour

__all__ = ["COMMANDS", "explore"]

COMMANDS: list[Command] = [
    *tour.COMMANDS,
    *lab.COMMANDS,
    *quiz.COMMANDS,
    *progress.COMMANDS,
    *help.COMMANDS,
    *teaching.COMMANDS,
]
COMMANDS.append(help.help_command(COMMANDS))
