"""The class, the lessons and the questions that a teacher's tool is about."""

from bot.chat.turn import Turn
from bot.features import quiz
from bot.store import sent_questions
from bot.store.reports import Named, class_list
from bot.store.sent_questions import SentQuestion
from quizzes.lessons import Lesson

# Rows are unpacked on the event loop, so a large class is read in batches.
_NAMES_AT_A_TIME = 4000


def guild_id_of(turn: Turn) -> int:
    assert turn.interaction.guild_id is not None  # teachers' tools are refused in DMs
    return turn.interaction.guild_id


async def whole_class(turn: Turn) -> list[Named]:
    everyone: list[Named] = []
    after = -1
    while some := await turn.app.db.read(class_list, guild_id_of(turn), after, _NAMES_AT_A_TIME):
        everyone += some
        after, _ = some[-1]
    return everyone


def reported_lesson(turn: Turn, typed: str | None) -> Lesson:
    return quiz.named_lesson(turn, turn.course, typed)


async def sent_question(turn: Turn, sent_id: int) -> SentQuestion | None:
    """The question, or None if it was sent in another server or has expired."""
    return await turn.app.db.read(sent_questions.find, guild_id_of(turn), sent_id, turn.app.now())
