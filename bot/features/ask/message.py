"""The Apps menu command that answers a message. The message's text is never stored."""

from dataclasses import replace

from bot.chat.delivery import Reply
from bot.chat.message_command import MessageCommand
from bot.chat.picked_message import PickedMessage
from bot.chat.turn import Turn
from bot.features.ask import inquiries
from bot.features.ask.answering import best_card
from bot.features.ask.choice_cards import wordless_card
from quizzes.faq.spelling import words_of
from quizzes.wording import Text


async def answer_message(turn: Turn, message: PickedMessage) -> Reply:
    finding = await inquiries.look_up(turn, message.whole_text)
    inquiry = inquiries.inquiry_from(finding)
    inquiry = replace(inquiry, message_id=message.id, asker_id=message.author_id)
    inquiry = await inquiries.save(turn, inquiry)
    if not words_of(message.whole_text):
        return wordless_card(turn.say, inquiry)
    return await best_card(turn, finding, inquiry)


COMMAND = MessageCommand(Text("Répondre avec MiniLab", "Answer with MiniLab"), answer_message)
