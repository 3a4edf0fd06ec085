"""The end of a check."""

from collections.abc import Sequence

from bot.cards.progress import code_lines
from bot.cards.question import practice_button
from bot.store.answers import Given
from bot.store.attempts import Attempt
from bot.text import Speaker
from bot.text import progress as progress_text
from bot.text import quiz as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Divider, Row, notice
from quizzes.lessons import Lesson


def passed_card(
    say: Speaker,
    total: int,
    lesson: Lesson | None,
    code: str,
    opened: Sequence[Lesson],
    *,
    first_time: bool,
) -> Card:
    return Card(
        [
            md.lines(
                f"### {say(text.PASSED, total=total)}",
                lesson.name[say.language] if lesson else None,
                md.small(say(text.APART)),
            ),
            md.lines(*(say(text.UNLOCKED, lesson=other.name) for other in opened[:5])),
            Divider(),
            code_lines(say, code, progress_text.CODE_CHANGED if first_time else progress_text.CODE),
            Row(
                Button(say(progress_text.COPY), Action.COPY_CODE.id(), "primary"),
                Button(say(text.MY_PROGRESS), Action.PROGRESS.id(0)),
            ),
            Row(
                Button(say(text.START_NEXT), Action.QUIZ.id(opened[0].id)) if opened else None,
                practice_button(say, lesson.id) if lesson else None,
            ),
        ],
        "right",
    )


def failed_card(
    say: Speaker, attempt: Attempt, given: Sequence[Given], lesson: Lesson | None, validated: bool
) -> Card:
    skills = lesson.skills if lesson else {}
    recap = [
        ("✅ " if answer.correct else "❌ ")
        + (
            skills[question.skill][say.language]
            if question.skill in skills
            else f"Question {place}"
        )
        for place, (question, answer) in enumerate(zip(attempt.questions, given, strict=False), 1)
    ]
    return Card(
        [
            md.lines(
                f"### {say(text.FAILED, score=attempt.score, total=len(attempt.questions))}", *recap
            ),
            say(text.STILL_VALIDATED if validated else text.TRY_AGAIN),
            Row(
                Button(say(text.RETRY), Action.QUIZ.id(attempt.lesson_id), "primary"),
                practice_button(say, attempt.lesson_id),
            ),
        ],
        "quiz",
    )


def locked_card(say: Speaker, lesson: Lesson, missing: Sequence[Lesson]) -> Card:
    names = ", ".join(f"**{other.name[say.language]}**" for other in missing[:10])
    return notice(
        say(text.LOCKED, lesson=lesson.name, missing=names),
        Row(Button(say(text.TAKE_QUIZ), Action.QUIZ.id(missing[0].id), "primary")),
    )
