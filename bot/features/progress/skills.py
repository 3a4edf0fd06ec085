"""Mastery by skill, in /progress."""

from collections.abc import Sequence

from bot.features.progress.actions import Action
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import Block, Divider, Menu, Option, Row
from bot.ui.questions import practice_button
from bot.ui.speaker import Speaker
from quizzes.history import RECENT, Mastery, Past, mastery_by_topic
from quizzes.lessons import Lesson
from quizzes.questions import topic_of
from quizzes.wording import Text

_MOST_OPTIONS = 25
_SOLID = 0.8

SKILLS = Text("**Vos compétences**\n-# {lesson}", "**Your skills**\n-# {lesson}")
SKILLS_KEY = Text(
    "Bonnes réponses, sur les {recent} dernières au plus",
    "Right answers, out of the last {recent} at most",
)
DUE = Text("à revoir", "to review")
OTHER_SKILLS = Text("Une autre leçon…", "Another lesson…")


def skill_blocks(
    say: Speaker, lesson: Lesson, history: Sequence[Past], today: int, others: Sequence[Lesson]
) -> list[Block]:
    masteries = mastery_by_topic(history)
    lines = [
        _line(
            say,
            md.head(name[say.language], 40),
            masteries.get(topic_of(skill, ""), Mastery()),
            today,
        )
        for skill, name in lesson.skills.items()
    ]
    options = [Option(it.name[say.language], Action.SKILLS.id(it.id)) for it in others]
    title = say(SKILLS, lesson=lesson.title)
    return [
        Divider(),
        md.lines(title, *lines, md.small(say(SKILLS_KEY, recent=RECENT))) if lines else None,
        Row(practice_button(say, lesson.id)),
        Menu(say(OTHER_SKILLS), Link.MENU.id("skills"), options[-_MOST_OPTIONS:])
        if options
        else None,
    ]


def _line(say: Speaker, name: str, mastery: Mastery, today: int) -> str:
    right, asked = sum(mastery.recent), len(mastery.recent)
    sign = "⚪" if not asked else "🟢" if right >= _SOLID * asked else "🟠"
    line = f"{sign} {name}" + (f" **{right}/{asked}**" if asked else "")
    return line + (f" · {say(DUE)}" if mastery.due(today) else "")
