"""/quiz: the check, and practice."""

from bot.features.quiz import answers, practice, result, start
from bot.features.quiz.lessons import named_lesson, suggest_any_lesson

__all__ = ["COMMANDS", "answers", "named_lesson", "practice", "result", "suggest_any_lesson"]

COMMANDS = [start.COMMAND]
