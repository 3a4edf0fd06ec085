"""The teachers' preview of one of the course's own answers."""

from bot.chat.turn import Turn
from bot.features.ask import inquiries
from bot.features.ask.answer_card import answer_blocks
from bot.store.asking import Inquiry
from bot.ui import markdown as md
from bot.ui.cards import Block
from quizzes.faq.answers import Answer
from quizzes.lessons import Lesson
from quizzes.wording import Text

_LONGEST_PHRASINGS = 200

PHRASINGS = Text("Formulations : {phrasings}", "Phrasings: {phrasings}")
RELATED = Text("Questions liées : {ids}", "Related: {ids}")


async def preview_blocks(turn: Turn, lesson: Lesson, answer: Answer) -> list[Block]:
    """The answer as learners will see it, then what they are not shown."""
    say, entry = turn.say, (await inquiries.catalogue_of(turn)).entry_in(lesson, answer)
    blocks = await inquiries.running_demo(
        turn, entry, Inquiry(), lambda: answer_blocks(say, entry, Inquiry())
    )
    phrasings = md.head(
        " | ".join(" ".join(it.split()) for it in answer.phrasings), _LONGEST_PHRASINGS
    )
    hidden = md.small(
        say(PHRASINGS, phrasings=md.escaped(phrasings)) if phrasings else None,
        say(RELATED, ids=" ".join(map(md.code, answer.related))) if answer.related else None,
    )
    return [*blocks, hidden]
