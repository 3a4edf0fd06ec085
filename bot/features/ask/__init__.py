"""/ask, and answering someone's message."""

from bot.features.ask import answering, channel_answers, channel_questions, command, message, trying
from bot.features.ask.answer_card import plain_title
from bot.features.ask.channel_answers import answer_sent_question
from bot.features.ask.choice_cards import echoed
from bot.features.ask.inquiries import catalogue_of, look_up, prepare
from bot.features.ask.preview import preview_blocks

__all__ = [
    "COMMANDS",
    "answer_sent_question",
    "answering",
    "catalogue_of",
    "channel_answers",
    "channel_questions",
    "echoed",
    "look_up",
    "plain_title",
    "prepare",
    "preview_blocks",
    "trying",
]

COMMANDS = [command.COMMAND, message.COMMAND]
