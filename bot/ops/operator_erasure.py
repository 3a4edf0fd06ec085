"""`minilab erase`, which may run beside the bot.

Only one process may write to SQLite (see `lock_if_free`). So the request goes into the erasure
log, and whoever holds the data folder applies it: the running bot, or else this command.
"""

import asyncio
import time
from typing import NamedTuple

from bot.config import Config
from bot.errors import OperatorError, StoreError
from bot.ops.eraser import Eraser, Postponed
from bot.ops.startup import lock_if_free
from bot.store import erasure_log, learners, state
from bot.store.database import connect
from bot.store.inspection import existing_database

SECONDS_TO_WAIT = 20
_SECONDS_BETWEEN_LOOKS = 0.1
_NOTED = "the erasure is noted but not done yet. The bot will do it as soon as it can"


class Erased(NamedTuple):
    rows: int
    has_residue: bool  # whether the erased rows can still be read in SQLite's files


async def erase_as_operator(config: Config, learner_id: int) -> Erased:
    async with existing_database(config) as database:
        if database is None:
            raise OperatorError("no database of this release is here. Start the bot once.")
        rows = sum(map(len, (await database.read(learners.export, learner_id)).values()))
        log = await Eraser(config, database).log_request("erased", learner_id, int(time.time()))
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while True:
        try:
            applied, has_residue = await _advance(config, log)
        except StoreError as error:
            raise Postponed(f"{_NOTED}. For now, {error}") from None
        out_of_time = time.monotonic() > deadline
        if applied and (out_of_time or not has_residue):
            return Erased(rows, has_residue)
        if out_of_time:
            raise Postponed(f"{_NOTED}. See its log, or restart it.")
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)


async def _advance(config: Config, log: erasure_log.ErasureLog) -> tuple[bool, bool]:
    """Apply `log` if this process may. Returns whether it is applied, and if residue remains."""
    with lock_if_free(config) as bot_is_stopped:
        async with connect(config) as database:
            if bot_is_stopped or config.database_url:
                eraser = Eraser(config, database)
                await eraser.catch_up()
                await eraser.clear_residue()
            position = (await database.read(erasure_log.positions)).get(log.name, 0)
            residue = await database.read(state.get, "residue")
    return position >= log.last_number, bool(residue) and not config.database_url
