"""/course and /live."""

from bot.features.teaching import export, live, preview, reload, report
from bot.features.teaching.wording import COURSE

__all__ = ["COMMANDS", "COURSE"]

COMMANDS = [live.COMMAND, report.COMMAND, export.COMMAND, preview.COMMAND, reload.COMMAND]
