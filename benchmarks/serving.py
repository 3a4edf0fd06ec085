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
from typing import NamedTuple

from benchmarks.timing import duration, percentile, row, under, within
from tests.standin import payloads
from tests.standin.people import Unanswered
from tests.standin.process import Bot
from tests.standin.server import StandIn

IDLE = [sys.executable, str(Path(__file__).with_name("idle_bot.py"))]
rng, newcomers = Random(8), count(10**6)
QUESTIONS = [
    "À quoi sert la température ?",
    "Quelle différence entre top-k et top-p ?",
    "Pourquoi le texte tourne en boucle ?",
    "C’est quoi une seed ?",
]

FILL = [
    "CREATE TEMP TABLE n AS WITH RECURSIVE c(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c WHERE i "
    "< 2000000) SELECT i FROM c",
    f"INSERT INTO members SELECT {payloads.GUILD}, i, 'user' || i, 0, 0 FROM n WHERE i < 100000",
    "INSERT INTO codes SELECT printf('%06X', i), i FROM n WHERE i < 100000",
    "INSERT INTO completions SELECT i, 'lesson', '09', 1, 0, 0 FROM n WHERE i < 100000 AND i % 2",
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


class Burst(NamedTuple):
    late: int  # not acknowledged within the three seconds
    lost: int  # acknowledged, then refused or never answered
    acknowledged: float  # 99th percentile
    slowest: float
    cpu: float

    def __str__(self):
        return (
            f"{self.late} late, {self.lost} lost; p99 acknowledgement "
            f"{duration(self.acknowledged)}; slowest card {duration(self.slowest)}; "
            f"{duration(self.cpu)} of CPU"
        )


async def burst(bot, size):
    """Newcomers all, arriving evenly within one second."""

    async def arrive(place):
        await asyncio.sleep(place / size)
        name = ("generate", "temperature", "quiz")[place % 3]
        options = {} if name == "quiz" else own_settings()
        try:
            return await bot.discord.slash(next(newcomers), name, wait=30, **options)
        except Unanswered as error:
            return error.exchange

    before = bot.cpu_seconds
    exchanges = await asyncio.gather(*map(arrive, range(size)))
    in_time = [it for it in exchanges if it.acknowledged_in is not None]
    served = [it for it in in_time if it.message and "⚠️" not in it.text]
    await settled(bot.discord)
    return Burst(
        size - len(in_time),
        len(in_time) - len(served),
        percentile([it.acknowledged_in for it in in_time], 0.99),
        max(it.finished_in for it in served),
        bot.cpu_seconds - before,
    )


async def settled(discord):
    """Wait for what follows the cards, so that it does not slow the next row."""
    seen = None
    while seen != (seen := discord.requests.total()):  # noqa: ASYNC110
        await asyncio.sleep(0.5 + discord.delay)


async def light_among_heavy(discord):
    """The slowest of each light action, and how many were refused, while 50 keep pressing."""
    heaviest = {"max_tokens": 1000, "frequency_penalty": "0,5"}
    cards = [
        await discord.slash(next(newcomers), "generate", **heaviest, **own_settings())
        for _ in range(50)
    ]
    own = await discord.slash(next(newcomers), "generate")
    edit = next(it for it in own.ids if it.startswith("edit:"))

    async def keep_pressing(card):
        faults = next(it for it in card.options if it.startswith("faults:"))
        while not done:
            await discord.click(card, faults, wait=120)

    light = {
        "/quiz": lambda: discord.slash(next(newcomers), "quiz"),
        "a form": lambda: discord.click(own, edit),
        "/ask": lambda: discord.slash(next(newcomers), "ask", question=rng.choice(QUESTIONS)),
    }
    done, slowest, refused = False, dict.fromkeys(light, 0), 0
    pressing = asyncio.gather(*map(keep_pressing, cards))
    for _ in range(20):
        for name, act in light.items():
            await asyncio.sleep(0.05)
            reply = await act()
            slowest[name] = max(slowest[name], reply.finished_in)
            refused += not reply.modal and reply.text.startswith("⚠️")
    done = True
    await pressing
    return slowest, refused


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

        small = await burst(bot, 200)
        yield row(
            "200 learners in one second",
            str(small),
            target="none late, 0.5 s, 3 s",
        )
        large = await burst(bot, 1000)
        yield row(
            "1,000 in one second, 1,024 descriptors",
            str(large),
            target="none late, none lost",
        )
        bot.discord.delay = 0.3
        distant = await burst(bot, 1000)
        bot.discord.delay = 0
        yield row(
            "The same, with 300 ms on every reply",
            str(distant),
            target="none late, none lost",
        )
        slowest, refused = await light_among_heavy(bot.discord)
        yield row(
            "The slowest of 20, while 50 learners press the heaviest button",
            "; ".join([*(f"{it} {duration(slowest[it])}" for it in slowest), f"{refused} refused"]),
            target="under 0.5 s, none refused",
        )
        yield row(
            "Memory after all of the above",
            f"{bot.megabytes:.0f} MB",
            target="under 175 MB",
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
