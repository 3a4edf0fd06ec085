"""/ask, and answering someone's message."""

from bot.features.ask import answering, command, message, posting
from bot.features.ask.inquiries import prepare
from bot.features.ask.teachers import preview_blocks, report_button, report_summary

__all__ = [
    "COMMANDS",
    "answering",
    "posting",
    "prepare",
    "preview_blocks",
    "report_button",
    "report_summary",
]

COMMANDS = [command.COMMAND, message.COMMAND]
