"""Finding out whether a channel belongs to a lesson other than the lab's."""

from bot.chat.channels import lessons_here
from bot.chat.turn import Turn
from quizzes.lessons import LAB_LESSON, Lesson


def other_lesson_here(turn: Turn) -> Lesson | None:
    """The lesson of this channel, or None if it has none or is also the lab lesson's channel."""
    here = lessons_here(turn.course, turn.interaction)
    return here[0] if here and all(lesson.id != LAB_LESSON for lesson in here) else None
