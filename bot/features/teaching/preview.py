"""/course preview: a lesson as its file now stands, even before it is reloaded."""

import asyncio
from collections.abc import Sequence

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.features import ask, quiz
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.answer_key import answer_key, as_blocks
from bot.features.teaching.reload import problems_card
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Block, Button, Card, Divider, Row
from bot.ui.pages import Page
from bot.ui.questions import NOTES, notes_blocks
from bot.ui.speaker import Speaker
from quizzes.characters import utf16_length
from quizzes.lesson_identity import claim_of
from quizzes.lessons import Computed, Course, Lesson, question_from
from quizzes.loading import Loaded
from quizzes.wording import Text

# The characters for the question, out of a card's 4,000. The rest is for the title and footer.
_ROOM = 3400

PREVIEW_TITLE = Text("Aperçu {number} sur {total}", "Preview {number} of {total}")
NEW = Text("pas encore en service", "not in service yet")
CHANGED = Text("modifiée depuis sa mise en service", "changed since it was put into service")
IN_SERVICE = Text("en service", "in service")
TO_RELOAD = Text("{status} : `/course reload`", "{status}: `/course reload`")
LEFT_OUT = Text(
    "⚠️ À corriger : {files}. `/course reload` dit pourquoi.",
    "⚠️ To fix: {files}. `/course reload` says why.",
)
REST = Text("Suite de la question", "Rest of the question")


async def suggest_files(turn: Turn, typed: str) -> dict[str, str]:
    found = (await turn.app.read_lessons()).previewable.search(typed)
    statuses = [(_status(turn.app.course, lesson), lesson) for lesson in found]
    return {
        lesson.id: lesson.name[turn.say.language]
        + ("" if status is IN_SERVICE else f" ({turn.say(status)})")
        for status, lesson in sorted(statuses, key=lambda it: it[0] is IN_SERVICE)
    }


async def preview(turn: Turn, lesson: str | None = None) -> Reply:
    return await _preview(turn, lesson, None, 0)


COMMAND = Slash(
    "preview",
    Text("Relire une leçon", "Read a lesson over"),
    preview,
    [
        quiz.LESSON_OPTION._replace(
            description=Text(
                "La leçon. Sinon : celle dont le fichier a changé.",
                "The lesson. Otherwise: the one whose file has changed.",
            ),
            suggest=suggest_files,
        )
    ],
    group=text.COURSE,
    teachers=True,
)


@on(Action.PREVIEW, teachers=True)
async def turn_page(turn: Turn, lesson_id: str, place: int) -> Reply:
    return await _preview(turn, lesson_id, place, 0)


@on(Action.PREVIEW_REST, teachers=True)
async def rest_of_question(turn: Turn, lesson_id: str, place: int, part: int) -> Reply:
    return await _preview(turn, lesson_id, place, part)


@on(Action.PREVIEW_NOTES, teachers=True)
async def notes(turn: Turn, lesson_id: str) -> Reply:
    lesson = await _lesson(turn, await turn.app.read_lessons(), lesson_id)
    if lesson.notes is None:
        raise Refusal(common.STALE)
    return NewMessage(Card(notes_blocks(turn.say, lesson), "quiz"))


async def _preview(turn: Turn, typed: str | None, place: int | None, part: int) -> Reply:
    say, loaded = turn.say, await turn.app.read_lessons()
    lesson = await _lesson(turn, loaded, typed)
    if place is None:
        place = _first_change(turn.app.course.get(lesson.id), lesson)
    page = Page(place, 1, len(lesson.sources) + len(lesson.answers))
    if page.number < len(lesson.sources):
        body = await _question_blocks(turn, lesson, page.number, part)
    else:
        answer = lesson.answers[page.number - len(lesson.sources)]
        body = await ask.preview_blocks(turn, lesson, answer)
    return preview_card(say, lesson, page, body, _foot(turn, loaded, lesson))


async def _question_blocks(turn: Turn, lesson: Lesson, place: int, part: int) -> list[Block]:
    say, source = turn.say, lesson.sources[place]
    question = (
        await turn.compute(lambda: question_from(source, turn.app.rng))
        if isinstance(source, Computed)
        else source
    )
    parts = _in_parts(answer_key(say, lesson, source, question))
    part %= len(parts)
    rest = Button(say(REST), Action.PREVIEW_REST.id(lesson.id, place, part + 1), "primary")
    return [*as_blocks(parts[part]), Row(rest if part + 1 < len(parts) else None)]


def preview_card(
    say: Speaker, lesson: Lesson, page: Page, body: Sequence[Block], foot: str
) -> Card:
    memo = Button(say(NOTES), Action.PREVIEW_NOTES.id(lesson.id), emoji="📖")
    return Card(
        [
            f"### {say(PREVIEW_TITLE, number=page.number + 1, total=page.total)}",
            *body,
            Divider(),
            foot,
            page.buttons(say, lambda number: Action.PREVIEW.id(lesson.id, number)),
            Row(memo if lesson.notes else None),
        ],
        "quiz",
    )


async def _lesson(turn: Turn, loaded: Loaded, typed: str | None) -> Lesson:
    course, broken = loaded.previewable, await asyncio.to_thread(_broken_ids, loaded)
    if typed is None:
        waiting = (it for it in course if _status(turn.app.course, it) is not IN_SERVICE)
        if own := [it for it in waiting if not _may_stand_in(course, it, broken)]:
            return own[0]
    elif not course.search(typed):
        # Discord can send a suggestion's label, "name (status)", in place of its value.
        typed = typed.rpartition(" (")[0] or typed
    if loaded.problems and (typed is None or not course.search(typed)):
        raise Refusal(problems_card(turn.say, loaded.problems))
    lesson = quiz.named_lesson(turn, course, typed)
    if _may_stand_in(course, lesson, broken) or typed in broken - {lesson.id, None}:
        raise Refusal(problems_card(turn.say, loaded.problems))
    return lesson


def _broken_ids(loaded: Loaded) -> set[str | None]:
    """The ids of the files that do not load, with None for an id that cannot be read."""
    return {claim_of(file).lesson_id for file in {it.file for it in loaded.problems}}


def _may_stand_in(course: Course, lesson: Lesson, broken: set[str | None]) -> bool:
    """Whether this is a shipped lesson that a broken file may be meant to replace."""
    shipped = course.shipped.get(lesson.id)
    return bool(shipped and lesson.questions is shipped.questions and broken & {lesson.id, None})


def _first_change(running: Lesson | None, lesson: Lesson) -> int:
    known = [*running.sources, *running.answers] if running else []
    pages = enumerate([*lesson.sources, *lesson.answers])
    return next((place for place, page in pages if page not in known), 0)


def _status(in_service: Course, lesson: Lesson) -> Text:
    running = in_service.get(lesson.id)
    if running is None:
        return NEW
    return IN_SERVICE if running == lesson else CHANGED


def _foot(turn: Turn, loaded: Loaded, lesson: Lesson) -> str:
    say, status = turn.say, _status(turn.app.course, lesson)
    broken = ", ".join(dict.fromkeys(problem.file.name for problem in loaded.problems))
    state = say(status) if status is IN_SERVICE else say(TO_RELOAD, status=status)
    return md.small(
        f"{lesson.name[say.language]} · {state}",
        say(LEFT_OUT, files=md.code(md.head(broken, 80))) if broken else None,
    )


def _in_parts(paragraphs: Sequence[str]) -> list[list[str]]:
    """Split paragraphs into cards, since the feedback of all the choices may not fit on one."""
    parts: list[list[str]] = [[]]
    used = 0
    for paragraph in paragraphs:
        length = utf16_length(paragraph) + 2
        if parts[-1] and used + length > _ROOM:
            parts.append([])
            used = 0
        parts[-1].append(paragraph)
        used += length
    return parts
