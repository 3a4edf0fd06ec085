"""/quiz: the check, and practice."""

from bot.features.quiz import answers, practice, result, start
from bot.features.quiz.lessons import LESSON_OPTION, named_lesson

__all__ = ["COMMANDS", "LESSON_OPTION", "answers", "named_lesson", "practice", "result"]

COMMANDS = [start.COMMAND]
