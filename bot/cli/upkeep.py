"""`minilab doctor`, `health`, `backup`, `restore-backup` and `erase`."""

import time
from argparse import Namespace
from pathlib import Path

from bot.cli.verbs import AddParser, verb
from bot.config import load_config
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

    from bot.chat.doctor import ask_discord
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

    from bot.ops.restore_backup import restore_backup
    from bot.ops.startup import sole_user

    config = load_config()
    if config.database_url:
        raise OperatorError("with PostgreSQL, use pg_restore.")
    with sole_user(config):
        had_one = config.database_file.exists()
        if had_one and not arguments.replace:
            raise OperatorError(f"{config.data_dir} has a database. Add --replace to set it aside.")
        settings, left_out, (applied, complete) = asyncio.run(
            restore_backup(config, arguments.file, time.time())
        )
    if had_one:
        print(f"The old database is in {config.backups_dir} for a week.")
    if left_out:
        print(
            f"Left out, as you may have removed them on purpose: {', '.join(left_out)}. "
            f"To bring one back, unzip it from {arguments.file}."
        )
    if applied:
        print(f"Applied again {applied} erasure(s) or replaced code(s) that came after the backup.")
    if not complete:
        print(
            f"Warning: {config.erasure_log_file.name} does not reach back to this backup. Anyone "
            "erased since may be back, and codes replaced since may work again. Run `minilab "
            "erase` again for each request that you know of, and tell your learners."
        )
    print(f"Restored into {config.data_dir}. Beside DISCORD_TOKEN, its settings were:")
    print(settings or "(the defaults)")


def erase(arguments: Namespace) -> None:
    import asyncio

    from bot.ops.operator_erasure import erase_as_operator

    # The class export writes an id as <@123>.
    digits = arguments.user_id.strip().strip("<@!>")
    if not (digits.isascii() and digits.isdigit() and int(digits) < 2**63):
        raise OperatorError(f"{arguments.user_id!r} is not a Discord id, which is a long number.")
    rows, has_residue = asyncio.run(erase_as_operator(load_config(), int(digits)))
    print(
        f"Erased {rows} record(s) of {digits}. A role that the bot granted stays on Discord."
        if rows
        else f"Nothing is stored about {digits}."
    )
    if has_residue:
        print("The database is busy. The bot will clear its files in a few minutes.")
