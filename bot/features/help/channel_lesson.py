"""Whose channel /help was opened in."""

from bot.chat.channels import lessons_here
from bot.chat.turn import Turn
from quizzes.lessons import LAB_LESSON, Lesson


def other_lesson_here(turn: Turn) -> Lesson | None:
    """The channel's lesson, unless the channel is the lab's too."""
    here = lessons_here(turn.course, turn.interaction)
    return here[0] if here and all(lesson.id != LAB_LESSON for lesson in here) else None
