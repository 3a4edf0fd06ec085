"""Every button and menu entry, through simcord, whose own few milliseconds are included."""

import tempfile
import time
from pathlib import Path

from benchmarks.timing import duration, row
from bot.chat import clicks
from bot.config import Config
from tests.journeys.crawling import crawl
from tests.journeys.harness import World

LARGEST = {
    "prompt": "Phileas Fogg, " * 142,
    "max_tokens": 1000,
    "stop": "none",
    "context": 5,
    "top_p": "1",
    "temperature": "2",
    "frequency_penalty": "0,1",
}


async def slowest(commands):
    spent, dispatch = {}, clicks.dispatch

    async def timed(app, interaction):
        started = time.perf_counter()
        await dispatch(app, interaction)
        action = interaction.data.get("values", [interaction.data["custom_id"]])[0].split(":")[0]
        spent[action] = max(spent.get(action, 0), time.perf_counter() - started)

    clicks.dispatch = timed
    try:
        with tempfile.TemporaryDirectory() as folder:
            async with World(Config(data_dir=Path(folder))) as world:
                world.app.interactions.wait = lambda user: 0
                await crawl(
                    [await world.people[-1].slash(name, **options) for name, options in commands],
                    "fr",
                )
    finally:
        clicks.dispatch = dispatch
    worst = sorted(spent, key=spent.get, reverse=True)[:3]
    return f"slowest of {len(spent)}: " + ", ".join(f"`{it}` {duration(spent[it])}" for it in worst)


async def rows():
    names = (
        "generate",
        "temperature",
        "lab",
        "quiz",
        "progress",
        "live",
        "course report",
        "course preview",
    )
    yield row("Buttons, default settings", await slowest([(name, {}) for name in names]))
    yield row("Buttons, largest inputs", await slowest([("generate", LARGEST)]))
