"""Saving and deleting the file of an answer written in Discord, and loading that change.

The other lesson files are not read again. The course keeps them as they were last loaded, so a
broken or half-edited file neither blocks a teacher nor reaches the learners.
"""

import asyncio
import logging

from bot.app import App
from bot.chat.turn import Refusal
from bot.errors import StoreError
from bot.runtime.files import write_whole
from bot.store.course import in_service, load_texts
from bot.ui import markdown as md
from corpus.text import TextError
from quizzes.faq import saved
from quizzes.faq.own_entries import MAX_ANSWERS
from quizzes.faq.saved import TypedAnswer
from quizzes.faq.spelling import words_of
from quizzes.lessons import Course
from quizzes.loading import Loaded, read_file
from quizzes.wording import Text

log = logging.getLogger(__name__)

NO_FILE = ""  # the version of an answer that has no file

HAND_EDITED = Text(
    "Le fichier {file} a été retouché à la main, et le bot n’y touche plus. Modifiez-le ou "
    "supprimez-le sur la machine du bot, puis lancez `/course reload`.",
    "The file {file} was edited by hand, so the bot leaves it alone. Change or delete it on the "
    "bot’s machine, then run `/course reload`.",
)
NO_ACCESS = Text(
    "Le bot ne peut pas écrire dans son dossier de leçons ({cause}). Vérifiez sur sa machine "
    "les droits de ce dossier et l’espace libre.",
    "The bot cannot write to its lessons folder ({cause}). On its machine, check that folder’s "
    "permissions and the free space.",
)
TOO_MANY = Text(
    "Il y a déjà {count} réponses enregistrées depuis Discord. Supprimez-en une d’abord.",
    "There are already {count} answers saved from Discord. Delete one first.",
)
WOULD_BREAK = Text(
    "Un fichier de leçon ne se chargerait plus. Corrigez-le d’abord : {problem}",
    "A lesson file would no longer load. Fix it first: {problem}",
)


class ChangedMeanwhile(Exception):
    """Someone has changed or deleted the answer since this teacher saw it."""

    def __init__(self, version: str) -> None:
        self.version = version


class TitleTaken(Exception):
    def __init__(self, answer_id: str) -> None:
        self.answer_id = answer_id


async def read(app: App, answer_id: str) -> tuple[str, TypedAnswer | None]:
    """The version and content of the answer's file. A file edited by hand is refused."""
    name = saved.file_name(answer_id)
    try:
        text = await asyncio.to_thread(read_file, app.config.answers_dir / name)
    except FileNotFoundError:
        return NO_FILE, None
    except TextError:
        text = ""
    except OSError as error:
        raise _no_access(error) from None
    if (version := saved.version_of(text)) is None:
        raise Refusal(HAND_EDITED, file=md.code(name))
    return version, saved.typed_in(text)


def is_editable(app: App, answer_id: str) -> bool:
    """Whether the answer has a file of its own, in the folder that this bot saves to."""
    name = saved.file_name(answer_id)
    return saved.is_saved_answer(name) and (app.config.answers_dir / name).exists()


async def replace(app: App, answer_id: str, seen: str, typed: TypedAnswer | None) -> None:
    """Save `typed` over the version `seen`, or delete that version if `typed` is None."""
    async with app.changing_course:
        version, present = await read(app, answer_id)
        # A double tap saves the same text, which is no conflict.
        if version != seen and present != typed:
            raise ChangedMeanwhile(version)
        if typed:
            _check_title(app.course, answer_id, typed.title)
        loaded = await _course_with(app, answer_id, typed)
        await _write(app, answer_id, typed)
        try:
            await app.use_course(loaded)
        except StoreError:  # the teacher is told that nothing changed, so restore the file
            await _write(app, answer_id, present)
            raise


def _check_title(course: Course, answer_id: str, title: str) -> None:
    """Refuse a title that another answer has, as the search would only ever find one of them."""
    words = words_of(title)
    for other in (answer for lesson in course for answer in lesson.answers):
        if other.id != answer_id and words in map(words_of, (other.title.fr, other.title.en)):
            raise TitleTaken(other.id)


async def _course_with(app: App, answer_id: str, typed: TypedAnswer | None) -> Loaded:
    """The course in service, with that one answer replaced or left out."""
    slots, texts = await app.db.read(in_service)
    name = saved.file_name(answer_id)
    is_new = texts.pop(name, None) is None
    if typed:
        if is_new and sum(map(saved.is_saved_answer, texts)) >= MAX_ANSWERS:
            raise Refusal(TOO_MANY, count=MAX_ANSWERS)
        texts[name] = saved.file_text(answer_id, typed)
    loaded = await asyncio.to_thread(load_texts, texts, slots)
    if loaded.problems:
        raise Refusal(WOULD_BREAK, problem=md.escaped(md.head(str(loaded.problems[0]), 250)))
    return loaded


async def _write(app: App, answer_id: str, typed: TypedAnswer | None) -> None:
    path = app.config.answers_dir / saved.file_name(answer_id)
    try:
        if typed:
            path.parent.mkdir(exist_ok=True)
            await asyncio.to_thread(write_whole, path, saved.file_text(answer_id, typed).encode())
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise _no_access(error) from None


def _no_access(error: OSError) -> Refusal:
    log.error("A teacher's answer could not be changed: %s", error)
    return Refusal(NO_ACCESS, cause=error.strerror)
