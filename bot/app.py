"""Everything that handlers share, opened once."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from random import Random
from typing import TypeVar

from bot.config import Config
from bot.key import signing_key
from bot.limits import Allowance, Clock
from bot.store.database import Database, open_database
from bot.store.tables import DAY
from engine import Model, load_model
from quizzes.loading import load_course

_Result = TypeVar("_Result")


class App:
    def __init__(self, config: Config, database: Database, clock: Clock) -> None:
        self.config = config
        self.db = database
        self.clock = clock
        self.key = signing_key(config)
        self.course = load_course()
        self.rng = Random()
        self.interactions = Allowance(clock, burst=120, every=0.5)
        self.guesses = Allowance(clock, burst=8, every=120)
        self.shares = Allowance(clock, burst=5, every=120)
        self._worker = ThreadPoolExecutor(1, "minilab-compute")

    def now(self) -> int:
        return int(self.clock())

    def today(self) -> int:
        return self.now() // DAY

    def model(self, name: str) -> Model:
        return load_model(name)

    async def compute(self, work: Callable[[], _Result]) -> _Result:
        """Run the engine or draw a chart while the loop keeps acknowledging."""
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)


@asynccontextmanager
async def open_app(config: Config, clock: Clock = time.time) -> AsyncIterator[App]:
    config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    async with open_database(config) as database:
        app = App(config, database, clock)
        try:
            yield app
        finally:
            app.close()
