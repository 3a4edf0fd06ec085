"""Whose channel /help was opened in."""

from bot.chat.channels import lessons_here
from bot.chat.turn import Turn
from quizzes.lessons import LAB_LESSON, Lesson


def other_lesson_here(turn: Turn) -> Lesson | None:
    """The channel's lesson, unless it is the lab's or its bonus."""
    here = lessons_here(turn.course, turn.interaction)
    if any(lesson.id == LAB_LESSON for lesson in here):
        return None
    return next((it for it in here if turn.course.shipped.get(it.id) is None), None)
