"""`minilab doctor`, `health`, `backup`, `restore-backup` and `erase`."""

import time
from argparse import Namespace
from pathlib import Path

from bot.cli.verbs import AddParser, verb
from bot.config import Config, load_config
from bot.errors import OperatorError
from bot.ops.health import is_healthy


def add_verbs(add_parser: AddParser) -> None:
    verb(add_parser, "doctor", doctor, "check the set-up, and say how to fix it")
    verb(add_parser, "health", health, "exit with 0 if the bot is connected and saving")
    parser = verb(add_parser, "backup", backup, "copy all that a new host needs into one file")
    parser.add_argument("file", nargs="?", type=Path, help="default: in the backups folder")
    parser = verb(add_parser, "restore-backup", restore, "put a backup in place")
    parser.add_argument("file", type=Path)
    parser.add_argument("--replace", action="store_true", help="set the present database aside")
    parser = verb(add_parser, "erase", erase, "delete all that is stored about one person")
    parser.add_argument("user_id", help="their Discord id")


def doctor(arguments: Namespace) -> int:
    import asyncio

    from bot.chat.diagnosis import ask_discord
    from bot.ops.doctor import examine

    async def report() -> int:
        to_fix = 0
        async for level, text in examine(load_config(), ask_discord):
            print(f"{level.upper() if level == 'fix' else level:<5}{text}")
            to_fix += level == "fix"
        print(f"{to_fix} thing(s) to fix." if to_fix else "Nothing to fix.")
        return min(to_fix, 1)

    return asyncio.run(report())


def health(arguments: Namespace) -> None:
    if not is_healthy(load_config()):
        raise OperatorError("the bot is stopped, cut off from Discord, or unable to save.")
    print("The bot is connected and saving.")


def backup(arguments: Namespace) -> None:
    from bot.ops.backups import KEPT_DAYS, automatic_backup, write_backup

    config, target = load_config(), arguments.file
    if target is None:
        config.make_data_dir()
        target = automatic_backup(config, time.time(), "manual")
        print(f"What is in {target.parent} goes once {KEPT_DAYS} daily backups have followed it.")
    elif target.exists():
        raise OperatorError(f"{target} exists already. Give the name of a new file.")
    else:
        write_backup(config, target)
    print(f"Wrote {target}. It holds learners' data and the signing key: keep it private.")


def restore(arguments: Namespace) -> None:
    import asyncio

    from bot.ops.backups import restore_backup
    from bot.ops.opening import sole_user

    config = load_config()
    if config.database_url:
        raise OperatorError("with PostgreSQL, use pg_restore.")
    with sole_user(config):
        had_one = config.database_file.exists()
        if had_one and not arguments.replace:
            raise OperatorError(f"{config.data_dir} has a database. Add --replace to set it aside.")
        slots_before = asyncio.run(_slots_if_readable(config))
        settings = restore_backup(config, arguments.file, time.time())
    if had_one:
        print(f"The old database is in {config.backups_dir} for a week. Lesson files were kept.")
    asyncio.run(_redo_what_came_after(config, slots_before))
    print(f"Restored into {config.data_dir}. Beside DISCORD_TOKEN, its settings were:")
    print(settings or "(the defaults)")


async def _slots_if_readable(config: Config) -> dict[str, int]:
    from bot.store.inspection import in_service_if_any

    try:
        slots, fixed = (await in_service_if_any(config)).slots
    except OperatorError:
        return {}
    return {lesson_id: slots[lesson_id] for lesson_id in fixed}


async def _redo_what_came_after(config: Config, slots_before: dict[str, int]) -> None:
    from bot.ops.erasures import Erasures
    from bot.ops.opening import open_database
    from bot.store import slots
    from bot.store.course import course_at_start, in_service, put_in_service

    async with open_database(config) as database:
        erasures = Erasures(config, database)
        applied, complete = await erasures.catch_up()
        await erasures.clear_residue()
        await database.write(slots.keep_slots, slots_before)
        # Any of the lessons may have gone into a code since the backup.
        loaded = course_at_start(config.lessons_dir, await database.read(in_service)).loaded
        await database.write(put_in_service, loaded)
        await database.write(slots.fix_slots, [lesson.id for lesson in loaded.course])
    if applied:
        print(f"Applied again {applied} erasure(s) or replaced code(s) that came after the backup.")
    if not complete:
        print(
            f"Warning: {config.erasure_log_file.name} does not reach back to this backup. Anyone "
            "erased since may be back, and codes replaced since may work again. Run `minilab "
            "erase` again for each request that you know of, and tell your learners."
        )


def erase(arguments: Namespace) -> None:
    import asyncio

    from bot.ops.erasures import Erasures
    from bot.store.inspection import existing_database

    # The class export writes an id as <@123>.
    digits = arguments.user_id.strip().strip("<@!>")
    if not (digits.isascii() and digits.isdigit() and int(digits) < 2**63):
        raise OperatorError(f"{arguments.user_id!r} is not a Discord id, which is a long number.")

    async def rows_removed() -> int:
        config = load_config()
        async with existing_database(config) as database:
            if database is None:
                raise OperatorError("no database of this release is here. Start the bot once.")
            erasures = Erasures(config, database)
            await erasures.catch_up()
            erased = await erasures.erase(int(digits), int(time.time()))
            if not await erasures.clear_residue():
                print("The database is being read. The bot will clear its files in a few minutes.")
            return erased.rows

    removed = asyncio.run(rows_removed())
    print(
        f"Erased {removed} record(s) of {digits}. A role that the bot granted stays on Discord."
        if removed
        else f"Nothing is stored about {digits}."
    )
