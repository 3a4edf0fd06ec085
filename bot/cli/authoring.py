"""`minilab check` and `minilab import`."""

import sys
from argparse import Namespace
from pathlib import Path

from bot.cli.verbs import AddParser, verb
from bot.config import load_config
from bot.errors import OperatorError
from corpus.text import TextError, decode

# Far from the course's own numbers, which make natural slots for its lessons.
_FIRST_IMPORT_SLOT = 50


def add_verbs(add_parser: AddParser) -> None:
    parser = verb(add_parser, "check", check, "report every problem in the lesson files")
    parser.add_argument("paths", nargs="*", type=Path, help="default: the lessons folder")

    parser = verb(add_parser, "import", import_file, "turn a Moodle GIFT file into a lesson file")
    parser.add_argument("file", type=Path)
    parser.add_argument("--id", help="default: from the file's name")
    parser.add_argument("--title", help="default: the file's name")
    parser.add_argument("--slot", type=int, help="its place in restore codes (default: a free one)")
    parser.add_argument("--output", "-o", type=Path, help="default: standard output")


def check(arguments: Namespace) -> int:
    import asyncio

    from bot.store.inspection import in_service_if_any
    from quizzes.lessons import CHECK_LENGTH
    from quizzes.loading import lesson_files, load_course
    from quizzes.shipped import SHIPPED

    config = load_config()
    folder = config.lessons_dir
    given = [
        it for path in arguments.paths for it in (lesson_files(path) if path.is_dir() else [path])
    ]
    named = {it.resolve(): it for it in given if it.resolve().parent != SHIPPED.resolve()}
    # Named files are read with the installed ones, which they may require or replace.
    installed = [it for it in lesson_files(folder) if it.name not in {path.name for path in given}]
    record = asyncio.run(in_service_if_any(config)).slots
    course, problems, _ = load_course([*installed, *named.values()], record)
    if problems:
        print(*problems, f"{len(problems)} problem(s).", sep="\n", file=sys.stderr)
        return 1
    for lesson in course:
        asked = sum(question.check for question in lesson.questions) + len(lesson.computed)
        short = f"; its check asks only {asked}" if asked < CHECK_LENGTH else ""
        print(
            f"{lesson.id}: {len(lesson.questions)} written, {len(lesson.computed)} computed{short}"
        )
    print(f"No problem found. Your own lessons go in {folder}")
    return 0


def import_file(arguments: Namespace) -> None:
    import asyncio

    import tomli_w
    from pydantic import ValidationError

    from bot.store.inspection import in_service_if_any
    from quizzes.gift.convert import import_gift, slug
    from quizzes.lessons import MAX_TITLE, SLOTS, Lesson
    from quizzes.loading import MAX_FILE_BYTES, causes_of, lesson_files, load_course

    file: Path = arguments.file
    if file.stat().st_size > MAX_FILE_BYTES:
        raise OperatorError(f"{file} is over {MAX_FILE_BYTES // 10**6} MB. Split it.")
    try:
        questions, skipped, notes = import_gift(decode(file.read_bytes()))
    except TextError as error:
        raise OperatorError(f"{file}: {error}") from None
    for label, remarks in (("Skipped", skipped), ("Note", notes)):
        for remark in remarks:
            print(f"{label}: {remark}.", file=sys.stderr)
    if not questions:
        raise OperatorError(f"{file} has no question that can be imported.")

    lesson_id = arguments.id or slug(file.stem) or "imported"
    config = load_config()
    record = asyncio.run(in_service_if_any(config)).slots
    installed = load_course(lesson_files(config.lessons_dir), record).course
    taken = {**record.slots, **{lesson.id: lesson.slot for lesson in installed}}
    free = [slot for slot in range(SLOTS) if slot not in taken.values()]
    slot = taken.get(lesson_id, min(free, key=lambda it: it < _FIRST_IMPORT_SLOT, default=0))
    header = {
        "id": lesson_id,
        "slot": slot if arguments.slot is None else arguments.slot,
        "title": arguments.title or file.stem[:MAX_TITLE],
    }
    try:
        Lesson.model_validate(header)
    except ValidationError as invalid:
        raise OperatorError("--" + "; --".join(causes_of(invalid))) from None
    written = tomli_w.dumps(header | {"questions": questions})
    if arguments.output is None:
        sys.stdout.write(written)
    else:
        arguments.output.parent.mkdir(parents=True, exist_ok=True)
        with arguments.output.open("x", encoding="utf-8") as output:
            output.write(written)
    print(f"Imported {len(questions)} question(s), skipped {len(skipped)}.", file=sys.stderr)
