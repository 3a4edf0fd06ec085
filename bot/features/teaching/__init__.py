"""/course and /live."""

from bot.features.teaching import export, files, live, report
from bot.features.teaching.wording import COURSE

__all__ = ["COMMANDS", "COURSE"]

COMMANDS = [live.COMMAND, report.COMMAND, export.COMMAND, files.PREVIEW, files.RELOAD]
