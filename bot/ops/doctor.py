"""`minilab doctor`. It changes nothing, and can run beside the bot."""

import shutil
import time
from collections.abc import AsyncIterator, Callable, Iterator

from bot.config import Config
from bot.errors import OperatorError
from bot.ops.backups import is_overdue
from bot.ops.doctor_line import Diagnostic
from bot.ops.key import check_key
from bot.ops.no_course_server import withheld_notice
from bot.ops.startup import lock_if_free
from bot.store import state
from bot.store.course import NOTHING_IN_SERVICE, course_at_start, in_service
from bot.store.inspection import check_integrity, existing_database, reason_not_to_start
from bot.store.postgres import pooler_host
from corpus.storage import load_counts
from corpus.text import TextError
from engine import ModelError
from engine.llm import require_extra
from engine.loading import model_files
from quizzes.lessons import Course

AskDiscord = Callable[[Config, str, Course], AsyncIterator[Diagnostic]]

_LOW_DISK = 200_000_000


async def examine(config: Config, ask_discord: AskDiscord) -> AsyncIterator[Diagnostic]:
    before = NOTHING_IN_SERVICE
    try:
        if config.database_url and (host := pooler_host(config.database_url)):
            yield Diagnostic(
                "fix",
                f"database: {host} looks like a connection pooler, through which the bot cannot "
                "keep a second copy out. Use your host's direct URL.",
            )
        if refusal := reason_not_to_start(config):
            raise OperatorError(refusal)
        async with existing_database(config) as database:
            if database is None:
                yield Diagnostic("note", "database: `minilab run` will create or upgrade it")
            else:
                await database.read(check_integrity)
                fingerprint = await database.read(state.get, "key_fingerprint")
                check_key(config, fingerprint)
                with lock_if_free(config) as stopped:
                    # Writing the same value again proves that the database is writable.
                    if tried := fingerprint and (stopped or config.database_url):
                        await database.write(state.put, "key_fingerprint", fingerprint)
                before = await database.read(in_service)
                found = "sound and writable" if tried else "sound"
                yield Diagnostic("ok", f"database: {found}, with the right key")
    except OperatorError as error:
        yield Diagnostic("fix", f"database: {error}")

    (course, _, _), problems, outcome = course_at_start(config.lessons_dir, before)
    for problem in problems:
        yield Diagnostic("fix", f"lessons: {problem}")
    if problems:
        yield Diagnostic("note", f"lessons: {outcome}")
    else:
        yield Diagnostic("ok", f"lessons: {', '.join(lesson.id for lesson in course)}")
    for diagnostic in [*_settings(config, course), *_models(config)]:
        yield diagnostic
    try:
        async for diagnostic in ask_discord(config, config.required_token(), course):
            yield diagnostic
    except OperatorError as error:
        yield Diagnostic("fix", f"token: {error}")
        if not config.course_guilds:
            yield Diagnostic("note", withheld_notice(config, course, {}) or "")


def _settings(config: Config, course: Course) -> Iterator[Diagnostic]:
    for name in config.unknown_names:
        yield Diagnostic("fix", f"settings: {name} means nothing to the bot. Check its spelling.")
    for lesson_id, _ in config.pass_roles:
        if course.get(lesson_id) is None:
            yield Diagnostic("fix", f"MINILAB_PASS_ROLES: no lesson has the id {lesson_id!r}.")
    if config.data_dir.exists() and shutil.disk_usage(config.data_dir).free < _LOW_DISK:
        yield Diagnostic("fix", f"disk: under {_LOW_DISK // 10**6} MB are free. Make some room.")
    if is_overdue(config, time.time()):
        yield Diagnostic(
            "fix", "backups: none for two days. If the bot was running, its log says why."
        )
    yield Diagnostic("ok", f"settings: read; the data folder is {config.data_dir}")


def _models(config: Config) -> Iterator[Diagnostic]:
    for path in model_files(config.corpora_dir).values():
        try:
            load_counts(path)
        except TextError as error:
            yield Diagnostic("fix", f"models: {error}")
    try:
        if config.llm:
            require_extra()
    except ModelError as error:
        yield Diagnostic("fix", f"models: {error}")
