"""The queue for the real language model: one job at a time, and one per learner."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from engine.llm.model import LlmModel, Network

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")

# Even if every queued job reaches the time limit, the last ends within the 15 minutes that Discord
# allows for an answer.
QUEUE_LENGTH = 10
TIME_LIMIT = 60.0
REPORT_EVERY = 2.0


class LlmBusy(Exception):
    def __init__(self, reason: Literal["yours", "full", "slow", "loading", "stopping"]) -> None:
        self.reason = reason


class Status(NamedTuple):
    stage: Literal["loading", "waiting", "writing"]
    number: int  # by stage: seconds spent loading, people ahead, or tokens written
    text: str = ""  # what the model has written so far


Report = Callable[[Status], Awaitable[None]]


@dataclass
class _Job:
    predictions: int = 0
    abandoned: bool = False
    text: str = ""
    text_is_whole: bool = False

    def note_text(self, text: str) -> None:
        """Keep the job's first text as its preview. Later ones, such as greedy's, are not shown."""
        if self.text and not text:
            self.text_is_whole = True
        if not self.text_is_whole:
            self.text = text


class LlmQueue:
    def __init__(self, network: Network) -> None:
        self._thread = ThreadPoolExecutor(1, "minilab-llm")
        self._queue: dict[int, _Job] = {}  # by learner, in order of arrival
        self._started = time.perf_counter()
        self._network, self.stopping = network, False
        self._loading = self._thread.submit(self._load)

    def retry_if_failed(self) -> None:
        if self.failed:
            self._started, self._loading = time.perf_counter(), self._thread.submit(self._load)

    @property
    def failed(self) -> bool:
        return self._loading.done() and self._loading.exception() is not None

    async def model(self, report: Report) -> LlmModel:
        def status() -> Status:
            if self.stopping or time.perf_counter() > give_up:
                raise LlmBusy("stopping" if self.stopping else "loading")
            return Status("loading", round(time.perf_counter() - self._started))

        give_up = time.perf_counter() + TIME_LIMIT
        return await _awaited(self._loading, status, report)

    async def run(self, learner_id: int, work: Callable[[], _Result], report: Report) -> _Result:
        if learner_id in self._queue or len(self._queue) >= QUEUE_LENGTH:
            raise LlmBusy("yours" if learner_id in self._queue else "full")
        job = self._queue[learner_id] = _Job()

        def status() -> Status:
            ahead = list(self._queue).index(learner_id)
            if ahead:
                return Status("waiting", ahead)
            return Status("writing", job.predictions, job.text)

        try:
            return await _awaited(self._thread.submit(self._work, job, work), status, report)
        finally:
            job.abandoned = True
            del self._queue[learner_id]

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _load(self) -> LlmModel:
        log.info("Loading the LLM")
        try:
            model = LlmModel(self._network)
        except Exception as error:
            log.error("The LLM is not available: %s", error)
            raise
        log.info("The LLM is ready, after %.0f s", time.perf_counter() - self._started)
        return model

    def _work(self, job: _Job, work: Callable[[], _Result]) -> _Result:
        deadline = time.perf_counter() + TIME_LIMIT

        def count() -> None:
            job.predictions += 1
            if self.stopping or job.abandoned or time.perf_counter() > deadline:
                raise LlmBusy("stopping" if self.stopping else "slow")

        model = self._loading.result()
        model.on_prediction, model.on_text = count, job.note_text
        return work()


async def _awaited(work: Future[_Result], status: Callable[[], Status], report: Report) -> _Result:
    if work.done():
        return work.result()
    pending, shown = asyncio.wrap_future(work), None
    while not (await asyncio.wait([pending], timeout=REPORT_EVERY))[0]:
        if (current := status()) != shown:
            await report(shown := current)
    return pending.result()
