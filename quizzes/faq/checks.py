"""Checking an answer beyond its format: the ids that it refers to, and its demo."""

from collections.abc import Collection, Iterator

from engine import SettingError
from quizzes.faq.answers import Answer
from quizzes.faq.demos import NoSuchFigure, demonstrate
from quizzes.lessons import Lesson
from quizzes.questions import discord_length

MAX_FILLED = 800


def answer_problems(answer: Answer, lesson: Lesson, answer_ids: Collection[str]) -> Iterator[str]:
    """The answer's problems. If it has none, it can be shown. `answer_ids` covers the course."""
    if answer.skill is not None and answer.skill not in lesson.skills:
        yield f"skill {answer.skill!r} is not under [skills]"
    if answer.section is not None and answer.section not in lesson.sections:
        yield f"section {answer.section} is not under [sections]"
    sources = {source.id for source in lesson.sources}
    for name in answer.practice:
        if name not in sources:
            yield f"practice: this lesson has no question or computed family {name!r}"
    for name in answer.related:
        if name == answer.id or name not in answer_ids:
            yield f"related: no other answer has the id {name!r}"
    try:
        shown = demonstrate(answer)
    except (SettingError, NoSuchFigure) as error:
        yield f"demo: {error}"
        return
    length = sum(map(discord_length, [shown.caption, *(panel.label for panel in shown.panels)]))
    if length > MAX_FILLED:
        yield f"demo: its caption and labels fill {length} characters: keep them to {MAX_FILLED}"
