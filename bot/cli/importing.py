"""`minilab import`, which turns a GIFT file into a lesson file."""

import sys
import unicodedata
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.cli.lesson_folder import LessonFolder, set_aside, write_lesson
from bot.config import load_config
from bot.errors import OperatorError
from corpus.text import TextError, decode
from quizzes.file_problems import causes_of
from quizzes.gift.convert import import_gift
from quizzes.gift.ids import default_lesson_id
from quizzes.gift.lesson_file import Parts, down_to_mark, parts_of
from quizzes.gift.statements import with_keys
from quizzes.gift.syntax import GiftError
from quizzes.lesson_identity import claim_of
from quizzes.lessons import MAX_TITLE, Lesson
from quizzes.loading import MAX_FILE_BYTES, SHIPPED_LESSONS, load_course, read_file
from quizzes.toml_errors import parse_toml

Header = dict[str, Any]


def import_file(arguments: Namespace) -> None:
    file: Path = arguments.file
    questions = _read_gift(file)
    # An unzipped file's name may be in another encoding, and macOS decomposes accents.
    name = unicodedata.normalize("NFC", file.stem.encode(errors="replace").decode())
    header: Header = {"id": default_lesson_id(name), "slot": 0, "title": _title(name)}
    given = {key: value for key in header if (value := vars(arguments)[key]) not in (None, "")}
    header |= given
    try:
        Lesson.model_validate(header)
    except ValidationError as invalid:
        raise OperatorError("--" + "; --".join(causes_of(invalid))) from None

    config, lesson_id = load_config(), header["id"]
    folder = LessonFolder(config)
    path: Path | None = folder.file_for(lesson_id) if arguments.install else arguments.output
    installed = folder.own_path(path) if path else None
    exists = path is not None and path.exists()
    if "id" not in given and installed and folder.knows(lesson_id):
        raise OperatorError(
            f"there is already a lesson {lesson_id}, so nothing was written. To replace its "
            f"questions, add --id {lesson_id}. To make a new lesson, give another --id."
        )
    shipped = load_course().course.get(lesson_id) if lesson_id in SHIPPED_LESSONS else None
    if shipped and "title" not in given:
        header["title"] = shipped.title[config.language]
    if "slot" not in given:
        header["slot"] = folder.slot_for(lesson_id, path.parent if path else None)
    if path and exists:
        kept, changes = _kept(path, header, given, arguments.replace)
    else:
        kept, changes = Parts(with_keys("", header), "", edited=False), []
    text = kept.around(questions)
    if (size := len(text.encode())) > MAX_FILE_BYTES:
        raise OperatorError(
            f"nothing was written: {file} makes a lesson of {size / 10**6:.1f} MB, and the bot "
            f"loads up to {MAX_FILE_BYTES // 10**6} MB. Split it."
        )

    if path is None:
        sys.stdout.write(text)
        _tell("With --install, they go into the lessons folder.")
        return
    if installed:
        folder.refuse_clashes(installed, text)
        folder.create()
    if kept.edited:
        _tell(f"The file that was there is now {set_aside(path)}")
    write_lesson(path, text)
    _tell(f"{'Replaced the questions in' if exists else 'Wrote'} {path}", *changes)
    if shipped:
        _tell(f"With this id, it takes the place of the shipped lesson {lesson_id}.")
    if "id" not in given:
        _tell(f"To update this lesson later, import with --id {lesson_id}")
    if installed:
        _tell("In Discord, /course preview shows it, and /course reload puts it into service.")


def _read_gift(file: Path) -> list[dict[str, Any]]:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise OperatorError(f"{file} is over {MAX_FILE_BYTES // 10**6} MB. Split it.")
    try:
        questions, skipped, notes = import_gift(decode(file.read_bytes()))
    except (TextError, GiftError) as error:
        raise OperatorError(f"{file}: {error}") from None
    for label, remarks in (("Skipped", skipped), ("Note", notes)):
        _tell(*(f"{label}: {remark}." for remark in remarks))
    if not questions:
        raise OperatorError(
            f"{file} has no question that can be imported. In Moodle, export in the GIFT format."
        )
    _tell(f"Read {len(questions)} question(s), skipped {len(skipped)}.")
    with_choices = [it for it in questions if it["kind"] in ("single", "multiple")]
    if in_order := sum("shuffle" in question for question in with_choices):
        _tell(f"{in_order} of them will show their choices in the file's order.")
    if shuffled := len(with_choices) - in_order:
        _tell(
            f"{shuffled} of them will shuffle their choices, as most right ones share a place. "
            "If a choice refers to the others, give its question `shuffle = false`."
        )
    return questions


def _title(name: str) -> str:
    """A title from a file name. A long name loses its middle, as Moodle's differ at the end."""
    half = MAX_TITLE // 2
    return name if len(name) <= MAX_TITLE else f"{name[: half - 1]}…{name[-half:]}"


def _kept(path: Path, header: Header, given: Header, replace: bool) -> tuple[Parts, list[str]]:
    """The parts of an existing lesson file that an import keeps, and notes on what it changes."""

    def refusal(cause: str) -> OperatorError:
        return OperatorError(f"{path} exists, and was left as it is: {cause}.")

    if not path.is_file():
        raise refusal("it is not a file")
    holder = claim_of(path).lesson_id
    if holder and holder != given.get("id"):
        raise refusal(f"it holds lesson {holder}, which only --id {holder} may replace")
    if "id" not in given:
        raise refusal("only an import with --id may replace a file")
    go_ahead = "--replace goes ahead, and keeps a copy of this file"
    try:
        text, changes = read_file(path), []
        keys = parse_toml(text)
    except TextError as error:
        if not replace:
            raise refusal(f"{str(error).rstrip('.')}. {go_ahead}") from None
        text, keys = _sound_header(path)
        lost = "all below its `# Imported questions` line" if text else "all that it held"
        changes = [f"The old file could not be read, so {lost} is only in the copy."]
    new = {key: value for key, value in header.items() if key not in keys}
    changed = {key: value for key, value in given.items() if keys.get(key, value) != value}
    changes += [f"Its {key} was {keys[key]!r}, and is now {given[key]!r}." for key in changed]
    parts = parts_of(with_keys(text, new | changed))
    if parts.edited and not replace:
        raise refusal(f"its questions were written or edited by hand. {go_ahead}")
    return parts, changes


def _sound_header(path: Path) -> tuple[str, Header]:
    """The header of a broken file, as text and as parsed keys. Empty if it is broken too."""
    with suppress(TextError):
        text = down_to_mark(read_file(path))
        return text, parse_toml(text)
    return "", {}


def _tell(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
