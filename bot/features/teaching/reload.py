"""/course reload."""

from collections.abc import Sequence

from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.features.teaching import wording as text
from bot.ui import markdown as md
from bot.ui.cards import Attachment, Card
from bot.ui.speaker import Speaker
from quizzes.lessons import Course, Replacement
from quizzes.problems import Problem
from quizzes.wording import Text

_PROBLEMS_SHOWN = 6
_LESSONS_SHOWN = 20

RELOADED = Text("### {count:leçon chargée/leçons chargées}", "### {count:lesson/lessons} loaded")
REMOVED_LESSONS = Text(
    "⚠️ Retirées, car leur fichier n’est plus là : {ids}", "⚠️ Removed, as their file is gone: {ids}"
)
REPLACES = Text(
    "⚠️ {ids} : votre version remplace celle du bot. Les élèves qui avaient validé celle du bot "
    "doivent passer votre quiz.",
    "⚠️ {ids}: your version replaces the bot’s. Learners who had validated the bot’s "
    "must take your quiz.",
)
BROKEN = Text(
    "### ⚠️ {count:problème/problèmes} dans les fichiers\nLes leçons en service n’ont pas changé.",
    "### ⚠️ {count:problem/problems} in the files\nThe running lessons are unchanged.",
)


async def reload(turn: Turn) -> Reply:
    before, loaded = turn.app.course, await turn.app.read_lessons()
    if loaded.problems:
        raise Refusal(problems_card(turn.say, loaded.problems))
    await turn.app.use_course(loaded)
    return reloaded_card(turn.say, loaded.course, before)


COMMAND = Slash(
    "reload",
    Text("Recharger les leçons", "Load the lessons again"),
    reload,
    group=text.COURSE,
    teachers=True,
)


def reloaded_card(say: Speaker, course: Course, before: Course) -> Card:
    names = [f"- {lesson.name[say.language]}" for lesson in course]
    shown = names if len(names) <= _LESSONS_SHOWN else [*names[:_LESSONS_SHOWN], "- …"]
    gone = ", ".join(md.code(it.id) for it in before if course.get(it.id) is None)
    removed = say(REMOVED_LESSONS, ids=md.head(gone, 800)) if gone else None
    replacing = ", ".join(
        md.code(it.id)
        for it in course
        if isinstance(it, Replacement) and before.record_id(it.id) != it.record_id
    )
    replaced = say(REPLACES, ids=replacing) if replacing else None
    return Card([md.lines(say(RELOADED, count=len(names)), *shown), removed, replaced], "right")


def problems_card(say: Speaker, problems: Sequence[Problem]) -> Card:
    lines = [str(problem) for problem in problems]
    return Card(
        [
            say(BROKEN, count=len(lines)),
            md.lines(*(f"- {md.escaped(md.head(line, 250))}" for line in lines[:_PROBLEMS_SHOWN])),
            Attachment.fitted("problems.txt", "\n".join(lines).encode())
            if len(lines) > _PROBLEMS_SHOWN
            else None,
        ],
        "wrong",
    )
