"""Mastery by skill, in the menu of /progress."""

from collections.abc import Sequence

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features.progress.actions import Action
from bot.store import attempts, progress
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import MOST_OPTIONS, Button, Card, Menu, Option, Row
from bot.ui.questions import option_text, practice_button
from bot.ui.speaker import Speaker
from quizzes.history import RECENT, Mastery, Past, mastery_by_topic
from quizzes.labels import Labels, plain_text
from quizzes.lessons import MAX_SKILLS, Lesson
from quizzes.questions import topic_of
from quizzes.wording import Text

_LONGEST_NAME = 60
_SOLID = 0.8

SKILLS = Text("Mes compétences", "My skills")
SKILLS_KEY = Text(
    "Bonnes réponses, sur les {recent} dernières au plus",
    "Right answers, out of the last {recent} at most",
)
DUE = Text("à revoir", "to review")
OTHER_SKILLS = Text("Une autre leçon…", "Another lesson…")


@on(Action.SKILLS)
async def show_skills(turn: Turn, lesson_id: str) -> Reply:
    app, course = turn.app, turn.course
    validated = (await app.db.read(progress.progress_of, turn.user_id)).validated(course)
    reachable = {it.id: it for it in course if not course.missing_for(it, validated)}
    if (lesson := reachable.pop(lesson_id, None)) is None:
        raise Refusal(common.STALE)
    history = await app.db.read(attempts.history, turn.user_id, lesson.record_id)
    return skills_card(turn.say, lesson, history, app.today(), list(reachable.values()))


def skills_card(
    say: Speaker, lesson: Lesson, history: Sequence[Past], today: int, others: Sequence[Lesson]
) -> Card:
    masteries = mastery_by_topic(history)
    lines = [
        _line(say, md.escaped(md.head(name, _LONGEST_NAME)), masteries.get(topic, Mastery()), today)
        for topic, name in _topics(say, lesson, masteries).items()
    ]
    options = [
        Option(option_text(plain_text(it.name[say.language])), Action.SKILLS.id(it.id))
        for it in others[-MOST_OPTIONS:]
    ]
    return Card(
        [
            md.lines(f"### {say(SKILLS)}", md.small(lesson.name[say.language])),
            md.lines(*lines, md.small(say(SKILLS_KEY, recent=RECENT))),
            Menu(say(OTHER_SKILLS), Link.MENU.id("skills"), options) if options else None,
            Row(
                practice_button(say, lesson.id)._replace(style="primary"),
                Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0)),
            ),
        ],
        "quiz",
    )


def _topics(say: Speaker, lesson: Lesson, masteries: dict[str, Mastery]) -> dict[str, str]:
    """The names to list, by topic: the skills, then the weakest questions that have no skill."""
    names = {topic_of(skill, ""): name for skill, name in lesson.skills.items()}
    loose = [source for source in lesson.sources if source.skill is None]
    loose.sort(key=lambda source: masteries.get(source.topic, Mastery()).strength)
    skills = {topic: plain_text(name[say.language]) for topic, name in names.items()}
    labels = Labels(lesson, say.language, _LONGEST_NAME)
    return skills | {
        source.topic: labels.question(source.id) for source in loose[: MAX_SKILLS - len(skills)]
    }


def _line(say: Speaker, name: str, mastery: Mastery, today: int) -> str:
    right, asked = sum(mastery.recent), len(mastery.recent)
    sign = "⚪" if not asked else "🟢" if right >= _SOLID * asked else "🟠"
    line = f"{sign} {name}" + (f" **{right}/{asked}**" if asked else "")
    return line + (f" · {say(DUE)}" if mastery.due(today) else "")
