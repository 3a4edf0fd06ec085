"""/course and /live."""

from bot.features.teaching import export, files, live, preview, report
from bot.features.teaching.wording import COURSE

__all__ = ["COMMANDS", "COURSE"]

COMMANDS = [live.COMMAND, report.COMMAND, export.COMMAND, preview.COMMAND, files.RELOAD]
