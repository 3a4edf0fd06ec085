"""/progress and /restore."""

from bot.features.progress import my_data, overview, restore
from bot.features.progress.restore_code import code_lines, current_code

__all__ = ["COMMANDS", "code_lines", "current_code", "my_data"]

COMMANDS = [overview.COMMAND, restore.COMMAND]
