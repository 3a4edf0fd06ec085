"""/course reload and /course preview."""

from collections.abc import Sequence

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.features import quiz
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Attachment, Button, Card, Divider, Row
from bot.ui.questions import choice_list, right_answer
from bot.ui.speaker import Speaker
from quizzes.lessons import Course, Lesson, question_from
from quizzes.loading import Loaded, Problem
from quizzes.questions import Question
from quizzes.wording import Text

_PROBLEMS_SHOWN = 6
_LESSONS_SHOWN = 20

RELOADED = Text("### {count:leçon chargée/leçons chargées}", "### {count:lesson/lessons} loaded")
REMOVED_LESSONS = Text(
    "⚠️ Retirées, car leur fichier n’est plus là : {ids}", "⚠️ Removed, as their file is gone: {ids}"
)
BROKEN = Text(
    "### ⚠️ {count:problème/problèmes} dans les fichiers\nLes leçons en service n’ont pas changé.",
    "### ⚠️ {count:problem/problems} in the files\nThe running lessons are unchanged.",
)
PREVIEW_TITLE = Text("Aperçu {number} sur {total}", "Preview {number} of {total}")
PREVIEW_NOTE = Text(
    "Lu dans le fichier. `/course reload` le met en service.",
    "Read from the file. `/course reload` puts it into service.",
)


async def reload(turn: Turn) -> Reply:
    before, loaded = turn.app.course, await _from_files(turn)
    await turn.app.use_course(loaded)
    return reloaded_card(turn.say, loaded.course, before)


async def preview(turn: Turn, lesson: str | None = None) -> Reply:
    return await _preview(turn, lesson, 0)


RELOAD = Slash(
    "reload",
    Text("Recharger les fichiers de leçon", "Load the lesson files again"),
    reload,
    group=text.COURSE,
    teachers=True,
)
PREVIEW = Slash(
    "preview",
    Text("Relire une leçon avant de la recharger", "Read a lesson before loading it"),
    preview,
    [quiz.LESSON_OPTION],
    group=text.COURSE,
    teachers=True,
)


@on(Action.PREVIEW, teachers=True)
async def turn_page(turn: Turn, lesson_id: str, place: int) -> Reply:
    return await _preview(turn, lesson_id, place)


async def _preview(turn: Turn, typed: str | None, place: int) -> Reply:
    lesson = quiz.named_lesson(turn, (await _from_files(turn)).course, typed)
    sources = lesson.sources
    place %= len(sources)
    question = await turn.compute(lambda: question_from(sources[place], turn.app.rng))
    return preview_card(turn.say, lesson, question, place, len(sources))


async def _from_files(turn: Turn) -> Loaded:
    loaded = await turn.app.read_lessons()
    if loaded.problems:
        raise Refusal(problems_card(turn.say, loaded.problems))
    return loaded


def reloaded_card(say: Speaker, course: Course, before: Course) -> Card:
    names = [f"- {lesson.name[say.language]}" for lesson in course]
    shown = names if len(names) <= _LESSONS_SHOWN else [*names[:_LESSONS_SHOWN], "- …"]
    gone = ", ".join(md.code(it.id) for it in before if course.get(it.id) is None)
    removed = say(REMOVED_LESSONS, ids=md.head(gone, 800)) if gone else None
    return Card([md.lines(say(RELOADED, count=len(names)), *shown), removed], "right")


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


def preview_card(say: Speaker, lesson: Lesson, question: Question, place: int, total: int) -> Card:
    language = say.language
    return Card(
        [
            md.lines(
                f"### {say(PREVIEW_TITLE, number=place + 1, total=total)}", question.text[language]
            ),
            choice_list(say, question),
            Divider(),
            right_answer(say, question, brief=True),
            question.explanation[language] if question.explanation else None,
            md.small(f"{md.code(lesson.id)} {md.code(question.id)}", say(PREVIEW_NOTE)),
            Row(
                Button(say(common.PREVIOUS_PAGE), Action.PREVIEW.id(lesson.id, place - 1)),
                Button(say(common.NEXT_PAGE), Action.PREVIEW.id(lesson.id, place + 1)),
            ),
        ],
        "quiz",
    )
