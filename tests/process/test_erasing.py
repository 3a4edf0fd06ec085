"""Erasures and expiry in the real process."""

import itertools
import re
import resource
import signal
import sys
import time
from datetime import UTC, datetime

import pytest
from discord.utils import time_snowflake

from tests.process.conftest import eventually

DAY = 86_400


@pytest.mark.skipif(sys.platform != "linux", reason="it sets a running process's limits")
@pytest.mark.parametrize(("action", "then"), [("erase", "room is made"), ("replace", "a kill")])
async def test_a_request_that_the_database_fails_is_postponed(bot, discord, action, then):
    def is_done():
        return not bot.sql("SELECT * FROM codes WHERE learner_id = 7")

    def limit_files_to(size):
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    await bot.start()
    card = await discord.slash(7, "progress")
    handle = re.search(r"MINILAB-\w+-(\w{6})", card.text)[1]
    button = {"erase": "erase", "replace": f"replace:{handle}"}[action]
    assert (await bot.verb("backup", "copy.zip"))[0] == 0

    limit_files_to(0)  # not even the log can be written
    assert "n’a pas été enregistrée" in (await discord.click(card, button)).text
    assert '"entries": []' in (bot.data_dir / "erasures.json").read_text()
    limit_files_to(8192)
    assert "notée, mais pas encore" in (await discord.click(card, button)).text
    assert not is_done()

    if then == "room is made":
        limit_files_to(resource.RLIM_INFINITY)
        await eventually(is_done)
    await bot.stop(signal.SIGKILL)
    assert "Applied again 1" in (await bot.verb("restore-backup", "copy.zip", "--replace"))[1]
    assert is_done()


async def test_old_rows_expire_at_the_first_start_after_a_long_stop(bot):
    await (await bot.start()).stop()
    now = int(time.time())
    bot.sql(
        f"INSERT INTO runs VALUES (1, 7, '{{}}', {now - 120 * DAY}), (2, 7, '{{}}', {now - DAY})",
        # Earlier releases noted their last pass, and went on from it slowly.
        f"INSERT INTO facts VALUES ('tidied_at', {now - 120 * DAY})",
    )
    await bot.start()
    await eventually(lambda: bot.sql("SELECT id FROM runs") == [(2,)])


async def test_an_interaction_confirms_the_time(start, discord):
    app = await start()
    later = int(time.time()) + 120 * DAY
    app.confirmed_clock._host = lambda: later
    assert app.confirmed_clock.now() < later - 119 * DAY
    discord.messages.ids = itertools.count(time_snowflake(datetime.fromtimestamp(later, UTC)))
    await discord.slash(7, "help")
    assert app.confirmed_clock.now() == later
