"""The teachers' commands. `answer` checks who is asking, on each command and each click."""

from bot.chat.commands.teaching import files, live, report

COMMANDS = [report.REPORT, report.EXPORT, files.RELOAD, files.PREVIEW, live.COMMAND]
