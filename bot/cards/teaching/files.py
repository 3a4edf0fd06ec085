"""/course reload and /course preview."""

from collections.abc import Sequence

from bot.cards.question import choice_list, right_answer
from bot.text import Speaker
from bot.text import explore as explore_text
from bot.text import teaching as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Attachment, Button, Card, Divider, Row
from quizzes.lessons import Course, Lesson
from quizzes.loading import Problem
from quizzes.questions import Question

_PROBLEMS_SHOWN = 6
_LESSONS_SHOWN = 20


def reloaded_card(say: Speaker, course: Course, before: Course) -> Card:
    names = [f"- {lesson.name[say.language]}" for lesson in course]
    shown = names[:_LESSONS_SHOWN] + ["- …"] * (len(names) > _LESSONS_SHOWN)
    gone = ", ".join(md.code(it.id) for it in before if course.get(it.id) is None)
    removed = say(text.REMOVED_LESSONS, ids=md.head(gone, 800)) if gone else None
    return Card([md.lines(say(text.RELOADED, count=len(names)), *shown), removed], "right")


def problems_card(say: Speaker, problems: Sequence[Problem]) -> Card:
    lines = [str(problem) for problem in problems]
    return Card(
        [
            say(text.BROKEN, count=len(lines)),
            md.lines(*(f"- {md.escaped(md.head(line, 250))}" for line in lines[:_PROBLEMS_SHOWN])),
            Attachment.fitted("problems.txt", "\n".join(lines).encode())
            if len(lines) > _PROBLEMS_SHOWN
            else None,
        ],
        "wrong",
    )


def preview_card(say: Speaker, lesson: Lesson, question: Question, place: int, total: int) -> Card:
    language = say.language
    return Card(
        [
            md.lines(
                f"### {say(text.PREVIEW, number=place + 1, total=total)}", question.text[language]
            ),
            choice_list(say, question),
            Divider(),
            right_answer(say, question, brief=True),
            question.explanation[language] if question.explanation else None,
            md.small(f"{md.code(lesson.id)} {md.code(question.id)}", say(text.PREVIEW_NOTE)),
            Row(
                Button(say(explore_text.PREVIOUS), Action.PREVIEW.id(lesson.id, place - 1)),
                Button(say(explore_text.NEXT), Action.PREVIEW.id(lesson.id, place + 1)),
            ),
        ],
        "quiz",
    )
