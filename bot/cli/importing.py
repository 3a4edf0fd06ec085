"""From a GIFT file to a lesson file."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from bot.cli.lesson_folder import LessonFolder, set_aside, write_whole
from bot.config import load_config
from bot.errors import OperatorError
from corpus.text import TextError, decode
from quizzes.gift.convert import Imported, import_gift, slug
from quizzes.gift.lesson_file import Parts, parts_of, with_questions
from quizzes.lessons import MAX_TITLE, Lesson
from quizzes.loading import MAX_FILE_BYTES, SHIPPED_LESSONS, load_course, read_file
from quizzes.problems import causes_of
from quizzes.toml_errors import parse_toml


def import_file(arguments: Namespace) -> None:
    file: Path = arguments.file
    questions, skipped, _ = _read_gift(file)
    defaults = {"id": slug(file.stem) or "imported", "slot": 0, "title": file.stem[:MAX_TITLE]}
    given = {key: value for key in defaults if (value := vars(arguments)[key]) not in (None, "")}
    header: dict[str, Any] = defaults | given
    try:
        Lesson.model_validate(header)
    except ValidationError as invalid:
        raise OperatorError("--" + "; --".join(causes_of(invalid))) from None

    config, lesson_id = load_config(), header["id"]
    folder = LessonFolder(config)
    shipped = load_course().course.get(lesson_id) if lesson_id in SHIPPED_LESSONS else None
    if shipped and "title" not in given:
        header["title"] = shipped.title[config.language]
    path: Path | None = folder.file_for(lesson_id) if arguments.install else arguments.output
    if "slot" not in given:
        header["slot"] = folder.slot_for(lesson_id, path.parent if path else None)
    exists = path is not None and path.exists()
    kept = _kept(path, lesson_id, given, arguments.replace) if path and exists else None
    text = with_questions(kept.head if kept else tomli_w.dumps(header), questions)

    outcome = f"Imported {len(questions)} question(s), skipped {len(skipped)}."
    if path is None:
        sys.stdout.write(text)
        _tell(outcome, "With --install, they go into the lessons folder.")
        return
    if arguments.install:
        folder.refuse_clashes(path, text)
        folder.create()
    if exists and (kept is None or kept.edited):
        _tell(f"The file that was there is now {set_aside(path)}")
    write_whole(path, text)
    _tell(outcome, f"{'Replaced the questions in' if kept else 'Wrote'} {path}")
    if shipped:
        _tell(f"With this id, it takes the place of the shipped lesson {lesson_id}.")
    if arguments.install:
        _tell("In Discord, /course preview shows it, and /course reload puts it into service.")


def _read_gift(file: Path) -> Imported:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise OperatorError(f"{file} is over {MAX_FILE_BYTES // 10**6} MB. Split it.")
    try:
        imported = import_gift(decode(file.read_bytes()))
    except TextError as error:
        raise OperatorError(f"{file}: {error}") from None
    for label, remarks in (("Skipped", imported.skipped), ("Note", imported.notes)):
        _tell(*(f"{label}: {remark}." for remark in remarks))
    if not imported.questions:
        raise OperatorError(f"{file} has no question that can be imported.")
    return imported


def _kept(path: Path, lesson_id: str, given: dict[str, Any], replace: bool) -> Parts | None:
    """The lines above an earlier import's questions. None if the whole file is to be replaced."""
    try:
        parts = parts_of(read_file(path))
        if parts is None or (parts.edited and not replace):
            raise ValueError("its questions were written or edited by hand")
        return parts._replace(head=_updated_head(parts.head, lesson_id, given))
    except ValueError as cause:
        if replace:
            return None
        raise OperatorError(
            f"{path} exists, and was left as it is: {cause}. "
            "--replace goes ahead, and keeps a copy of this file."
        ) from None


def _updated_head(head: str, lesson_id: str, given: dict[str, Any]) -> str:
    keys = parse_toml(head)
    if keys.get("id") != lesson_id:
        raise ValueError(f"it holds lesson {keys.get('id')!r}, not {lesson_id!r}")
    if keys | given == keys:
        return head
    if head.strip() != tomli_w.dumps(keys).strip():
        changed = " and ".join(key for key in given if keys.get(key) != given[key])
        raise ValueError(f"it has another {changed}, in lines edited by hand. Change it there")
    return tomli_w.dumps(keys | given)


def _tell(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
