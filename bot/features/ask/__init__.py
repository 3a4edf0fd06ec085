"""/ask, and answering someone's message."""

from bot.features.ask import answering, channel_answers, channel_questions, command, message
from bot.features.ask.channel_answers import answer_sent_question
from bot.features.ask.inquiries import prepare
from bot.features.ask.teachers import preview_blocks, report_button, report_summary

__all__ = [
    "COMMANDS",
    "answer_sent_question",
    "answering",
    "channel_answers",
    "channel_questions",
    "prepare",
    "preview_blocks",
    "report_button",
    "report_summary",
]

COMMANDS = [command.COMMAND, message.COMMAND]
