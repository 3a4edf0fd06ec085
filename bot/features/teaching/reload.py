"""/course reload."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.features.teaching import wording as text
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Attachment, Card
from bot.ui.speaker import Speaker
from quizzes.faq.answers import shipped_answers
from quizzes.file_problems import Problem
from quizzes.lessons import Course, Replacement
from quizzes.wording import Text

_Named = dict[str, tuple[Text, object]]  # the name and content of each lesson or answer, by id

_PROBLEMS_SHOWN = 6
_CHANGES_SHOWN = 5  # of each kind of change

RELOADED = Text("### {count:leçon chargée/leçons chargées}", "### {count:lesson/lessons} loaded")
UNCHANGED = Text("Rien n’a changé.", "Nothing has changed.")
LESSONS_CHANGED = (
    Text("**Leçons ajoutées**", "**Lessons added**"),
    Text("**Leçons modifiées**", "**Lessons changed**"),
    Text("⚠️ **Leçons retirées**", "⚠️ **Lessons removed**"),
)
ANSWERS_CHANGED = (
    Text("**Réponses ajoutées**", "**Answers added**"),
    Text("**Réponses remplacées**", "**Answers replaced**"),
    Text("⚠️ **Réponses retirées**", "⚠️ **Answers removed**"),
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
    async with turn.app.changing_course:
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
    changes = [
        *_changes(say, LESSONS_CHANGED, _lessons(before), _lessons(course)),
        *_changes(say, ANSWERS_CHANGED, _answers(before), _answers(course)),
    ]
    replacing = ", ".join(
        md.code(it.id)
        for it in course
        if isinstance(it, Replacement) and before.record_id(it.id) != it.record_id
    )
    replaced = say(REPLACES, ids=replacing) if replacing else None
    title = say(RELOADED, count=len(list(course)))
    return Card([title, *(changes or [say(UNCHANGED)]), replaced], "right")


def _lessons(course: Course) -> _Named:
    return {it.id: (it.name, it.model_copy(update={"answers": ()})) for it in course}


def _answers(course: Course) -> _Named:
    """All the answers, with the shipped ones so that reusing a shipped id shows as a change."""
    answers = chain(shipped_answers(), *(lesson.answers for lesson in course))
    return {it.id: (it.title, it) for it in answers}


def _changes(say: Speaker, headings: Sequence[Text], old: _Named, new: _Named) -> Iterator[str]:
    """A list of what was added, one of what was changed and one of what was removed."""
    added = [name for key, (name, _) in new.items() if key not in old]
    changed = [new[key][0] for key in new if key in old and new[key] != old[key]]
    removed = [name for key, (name, _) in old.items() if key not in new]
    for heading, names in zip(headings, (added, changed, removed), strict=True):
        lines = [f"- {name[say.language]}" for name in names[:_CHANGES_SHOWN]]
        if others := len(names) - len(lines):
            lines.append(f"- {say(common.AND_MORE, count=others)}")
        if lines:
            yield md.lines(say(heading), *lines)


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
