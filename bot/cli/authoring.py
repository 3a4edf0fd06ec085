"""`minilab check`, `import` and `copy-lesson`."""

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from bot.cli.verbs import AddParser, verb
from bot.config import load_config
from bot.errors import OperatorError


def add_verbs(add_parser: AddParser) -> None:
    parser = verb(add_parser, "check", check, "report every problem in the lesson files")
    parser.add_argument("paths", nargs="*", type=Path, help="default: the lessons folder")

    parser = verb(add_parser, "import", import_file, "turn a Moodle GIFT file into a lesson file")
    parser.add_argument("file", type=Path)
    parser.add_argument("--id", help="needed to update a lesson (default: from the file's name)")
    parser.add_argument("--title", help="default: the file's name")
    parser.add_argument("--slot", type=int, help="its place in restore codes (default: a free one)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--install", action="store_true", help="write it in the lessons folder")
    where.add_argument("--output", "-o", type=Path, help="default: standard output")
    parser.add_argument(
        "--replace", action="store_true", help="even a file edited by hand, keeping a copy"
    )

    parser = verb(add_parser, "copy-lesson", copy_lesson, "write a shipped lesson out, to edit it")
    parser.add_argument("id", nargs="?", default="09", choices=["09", "09-bonus"])
    parser.add_argument("--output", "-o", type=Path, help="default: in the lessons folder")


def check(arguments: Namespace) -> int:
    from bot.cli.lesson_folder import LessonFolder
    from quizzes.lessons import CHECK_LENGTH
    from quizzes.loading import lesson_files
    from quizzes.shipped import SHIPPED

    folder = LessonFolder(load_config())
    with suppress(OSError):  # the output names this folder, but checking works without it
        folder.create()
    given = [
        it for path in arguments.paths for it in (lesson_files(path) if path.is_dir() else [path])
    ]
    named = {it.resolve(): it for it in given if it.resolve().parent != SHIPPED.resolve()}
    # The given files are checked with the installed ones, which they may depend on or replace.
    names = {path.name for path in given}
    installed = [it for it in folder.files if it.name not in names]
    course, problems, _ = folder.load([*installed, *named.values()])
    if problems:
        # A given file is named by its whole path, as files in two folders may share a name.
        lines = [it.described(it.file) if it.file in given else it for it in problems]
        print(*lines, f"{len(problems)} problem(s).", sep="\n", file=sys.stderr)
        return 1
    for lesson in course:
        asked = len(lesson.check_sources)
        short = f"; its check asks only {asked}" if asked < CHECK_LENGTH else ""
        answers = f", {len(lesson.answers)} answer(s)" if lesson.answers else ""
        questions = f"{len(lesson.questions)} written, {len(lesson.computed)} computed"
        print(f"{lesson.id}: {questions}{answers}{short}")
    print(f"No problem found. Your own lessons go in {folder.path}")
    return 0


def import_file(arguments: Namespace) -> None:
    from bot.cli import importing

    importing.import_file(arguments)


def copy_lesson(arguments: Namespace) -> None:
    from bot.cli.lesson_folder import LessonFolder, write_lesson
    from quizzes.loading import shipped_text

    if (path := arguments.output) is None:
        folder = LessonFolder(load_config())
        folder.create()
        path = folder.file_for(arguments.id)
    if path.exists():
        raise OperatorError(f"{path} exists. Edit it, or write the shipped one elsewhere with -o.")
    write_lesson(path, shipped_text(arguments.id))
    print(f"Wrote {path}")
    if not arguments.output:
        print("Edit it. In Discord, /course reload then puts it in the shipped lesson's place.")
