"""/course and /live."""

from bot.features.teaching import export, files, live, report

__all__ = ["COMMANDS"]

COMMANDS = [live.COMMAND, report.COMMAND, export.COMMAND, files.PREVIEW, files.RELOAD]
