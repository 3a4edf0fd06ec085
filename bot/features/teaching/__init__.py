"""/course and /live."""

from bot.features.teaching import export, files, live, report

__all__ = ["COMMANDS"]

COMMANDS = [report.COMMAND, export.COMMAND, files.RELOAD, files.PREVIEW, live.COMMAND]
