"""The `App`: the database, course, limits and workers that all handlers share."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from random import Random
from weakref import WeakValueDictionary

from bot.config import Config
from bot.llm.process import RemoteNetwork
from bot.llm.queue import LlmQueue
from bot.ops.eraser import Eraser
from bot.ops.key import check_key, fingerprint, signing_key
from bot.ops.startup import open_database
from bot.runtime.background import Background
from bot.runtime.cache import ExpiringCache
from bot.runtime.clock import ConfirmedClock
from bot.runtime.connections import Connections
from bot.runtime.limits import Clock, InFlight, RateLimiter
from bot.runtime.workers import Workers
from bot.store import slots, state
from bot.store.course import course_at_start, in_service, put_in_service
from bot.store.database import Database
from bot.store.profiles import Profiles
from bot.store.tables import DAY
from engine import Model, ModelError, load_model
from engine.llm import require_extra
from engine.loading import DEFAULT_MODEL, model_files
from quizzes.lessons import Course
from quizzes.loading import Loaded, load_folder

log = logging.getLogger(__name__)

MEMBERSHIP_SECONDS = 120
_DOUBLE_TAP_SECONDS = 0.7  # longer than a double tap, shorter than reading a card
_TOKEN_SECONDS = 15 * 60  # how long an interaction can be answered


class App:
    def __init__(
        self, config: Config, database: Database, key: bytes, clock: Clock, monotonic: Clock
    ) -> None:
        """`clock` dates what is stored. Delays use `monotonic`, which nobody can set back."""
        self.config = config
        self.db = database
        self.clock = clock
        self.confirmed_clock = ConfirmedClock(clock, monotonic)
        self.key = key
        self.course = Course([])
        self.changing_course = asyncio.Lock()  # held during a reload, so two cannot overlap
        self.profiles = Profiles(database, monotonic)
        self.memberships = ExpiringCache[bool](monotonic, MEMBERSHIP_SECONDS)
        self.member_lookups: dict[int, asyncio.Task[bool | None]] = {}  # pending, by user id
        # By message id: a lock held while the message is edited, and the time of its last edit.
        self.editing = WeakValueDictionary[int, asyncio.Lock]()
        self.edited_at = ExpiringCache[float](monotonic, _TOKEN_SECONDS)
        self.posting = WeakValueDictionary[int, asyncio.Lock]()  # by user id
        self.answering = WeakValueDictionary[int, asyncio.Lock]()  # by sent question
        self.connections = Connections()
        self.background = Background()
        self.eraser = Eraser(config, database)
        self.rng = Random()
        self.interactions = RateLimiter(monotonic, burst=120, every=0.5)
        self.guesses = RateLimiter(monotonic, burst=8, every=120)
        self.shares = RateLimiter(monotonic, burst=5, every=120)
        self.buttons_just_shown = ExpiringCache[set[str]](monotonic, _DOUBLE_TAP_SECONDS)
        self.in_flight = InFlight()
        self.stopping = False
        self.llm: LlmQueue | None = None
        self.workers = Workers()

    def now(self) -> int:
        return int(self.clock())

    def today(self) -> int:
        return self.now() // DAY

    def model_names(self) -> list[str]:
        return list(model_files(self.config.corpora_dir))

    async def model(self, name: str) -> Model:
        if name == DEFAULT_MODEL:  # always loaded
            return load_model()
        # Reading a large corpus is slow, so it gets its own thread rather than blocking a worker.
        return await asyncio.to_thread(load_model, name, self.config.corpora_dir)

    async def read_lessons(self) -> Loaded:
        """Read the lesson files, without putting them in service yet."""
        record, folder = await self.db.read(slots.slot_record), self.config.lessons_dir
        return await asyncio.to_thread(load_folder, folder, record, self.config.answers_dir)

    async def use_course(self, loaded: Loaded) -> None:
        await self.db.write(put_in_service, loaded)
        self.course = loaded.course

    async def close(self) -> None:
        await self.background.finish(0)
        self.workers.close()


@asynccontextmanager
async def open_app(
    config: Config,
    clock: Clock = time.time,
    monotonic: Clock = time.monotonic,
    *,
    new_key: bool = False,
    start_empty: bool = False,
) -> AsyncIterator[App]:
    async with (
        open_database(config, start_empty=start_empty) as database,
        AsyncExitStack() as stack,
    ):
        if not new_key:
            check_key(config, await database.read(state.get, "key_fingerprint"))
        key = signing_key(config)
        await database.write(state.put, "key_fingerprint", fingerprint(key))
        app = App(config, database, key, clock, monotonic)
        if config.llm:
            app.llm = _start_llm(config.llm, stack)
        try:
            await app.eraser.catch_up()
            # A mistake in a lesson file is logged, and must not keep the bot from starting.
            before = await database.read(in_service)
            loaded, problems, outcome = course_at_start(
                config.lessons_dir, before, config.answers_dir
            )
            if problems:
                log.error("\n".join(["Lesson files:", *map(str, problems), outcome]))
            await app.use_course(loaded)
            yield app
        finally:
            await app.close()


def _start_llm(name: str, stack: AsyncExitStack) -> LlmQueue | None:
    try:
        require_extra()
    except ModelError as error:
        log.error("MINILAB_LLM is set, but %s", error)
        return None
    network = stack.enter_context(closing(RemoteNetwork(name)))
    return stack.enter_context(closing(LlmQueue(network)))
