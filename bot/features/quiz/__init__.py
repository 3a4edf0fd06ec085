"""/quiz: the check, and practice."""

from bot.features.quiz import answers, practice, result, start
from bot.features.quiz.lesson_choice import LESSON_OPTION, named_lesson
from bot.features.quiz.practice import practise_on

__all__ = [
    "COMMANDS",
    "LESSON_OPTION",
    "answers",
    "named_lesson",
    "practice",
    "practise_on",
    "result",
]

COMMANDS = [start.COMMAND]
