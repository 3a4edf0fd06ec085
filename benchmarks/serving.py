"""The real `minilab run`, over sockets, from the gateway's event to the finished card."""

import asyncio
import resource
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.timing import duration, percentile, row, under, within
from tests.standin import payloads
from tests.standin.process import Bot
from tests.standin.server import DEADLINE, StandIn

IDLE = [sys.executable, str(Path(__file__).with_name("idle_bot.py"))]
rng, newcomers = Random(8), count(10**6)

FILL = [
    "CREATE TEMP TABLE n AS WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c WHERE i "
    "< 2000000) SELECT i FROM c",
    f"INSERT INTO members SELECT {payloads.GUILD}, i, 'user' || i, 0, 0 FROM n WHERE i < 100000",
    "INSERT INTO codes SELECT printf('%06X', i), i FROM n WHERE i < 100000",
    "INSERT INTO completions SELECT i, 'lesson', '09', 1, 0 FROM n WHERE i < 100000 AND i % 2",
    "INSERT INTO attempts (id, learner_id, lesson_id, mode, length, answered, score, "
    "started_at, questions)"
    " SELECT i, i % 100000, '09', 'check', 3, 3, 2, 0, '[]' FROM n WHERE i <= 2000000 / 3",
    "INSERT INTO answers SELECT i, i / 3, i % 3, i / 3 % 100000, '09', 'q' || (i % 40), 'top-k', "
    "'0', i % 3 > 0, NULL, 0 FROM n",
]


@asynccontextmanager
async def running(start=True, **options):
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(check=False) as discord, Bot(discord, Path(folder), **options) as bot:
            yield await bot.start() if start else bot


def few_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))


def own_settings():
    return {"temperature": f"{rng.uniform(0.3, 1.9):.3f}", "top_p": f"{rng.uniform(0.5, 1):.3f}"}


async def burst(discord, size):
    """Newcomers all, arriving evenly within one second."""

    async def arrive(place):
        await asyncio.sleep(place / size)
        name = ("generate", "temperature", "quiz")[place % 3]
        options = {} if name == "quiz" else own_settings()
        return await discord.slash(next(newcomers), name, wait=30, **options)

    results = await asyncio.gather(*map(arrive, range(size)), return_exceptions=True)
    served = [it for it in results if not isinstance(it, Exception) and "⚠️" not in it.text]
    acknowledged = percentile([it.acknowledged_in for it in served], 0.99)
    last = max(it.finished_in for it in served)
    figures = (
        f"{size - len(served)} late or lost; p99 acknowledgement {duration(acknowledged)}; "
        f"slowest card {duration(last)}"
    )
    return figures, len(served) == size, acknowledged, last


async def visit(discord, learner):
    """Seconds for each learner command, and for a quiz click."""
    await discord.slash(learner, "help")
    cards = {
        name: await discord.slash(learner, name)
        for name in ("generate", "temperature", "lab", "progress", "quiz")
    }
    cards["answer"] = await discord.answer(cards["quiz"])
    return {name: card.finished_in for name, card in cards.items()}


def medians(visits):
    return {name: median(it[name] for it in visits) for name in visits[0]}


async def rows():
    async with running(start=False) as bot, running(command=IDLE) as idle:
        await (await bot.start()).stop()
        started = time.perf_counter()
        await (await bot.start(preexec_fn=few_descriptors)).discord.slash(1, "generate")
        yield under(
            "From starting to the first /generate answered", time.perf_counter() - started, 2
        )

        visits, nothing = [], []
        for learner in range(1, 201):
            visits.append(await visit(bot.discord, learner))
            nothing += [(await idle.discord.slash(1, "nothing")).finished_in for _ in range(3)][1:]
        for name, work in (("generate", "/generate"), ("answer", "A quiz click")):
            yield within(
                f"{work}, event to finished card",
                (medians(visits)[name], median(nothing)),
                "do-nothing command",
                10,
            )

        figures, all_served, acknowledged, last = await burst(bot.discord, 200)
        yield row(
            "200 learners in one second",
            figures,
            target="none late, 0.5 s, 3 s",
            met=all_served and acknowledged < 0.5 and last < DEADLINE,
        )
        figures, all_served, _, _ = await burst(bot.discord, 1000)
        yield row(
            "1,000 in one second, 1,024 descriptors",
            figures,
            target="none late, none lost",
            met=all_served,
        )
        yield row(
            "Memory after all of the above",
            f"{bot.megabytes:.0f} MB",
            target="under 150 MB",
            met=bot.megabytes < 150,
        )

    async with running() as empty, running() as full:
        await full.stop()
        full.sql(*FILL)
        await full.start()
        learners = rng.sample(range(1, 100_000), 150)
        pairs = [[await visit(it.discord, learner) for it in (full, empty)] for learner in learners]
        large, small = (medians(side) for side in zip(*pairs, strict=True))
        worst = max(large, key=lambda name: large[name] / small[name])
        work = f"100,000 learners and 2 million answers: the command most slowed (`{worst}`)"
        yield within(work, (large[worst], small[worst]), "empty database", 1.5)
