"""Runs the LLM in a separate process, where it cannot hold the bot's GIL or crash the bot."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from engine import ModelError
from engine.llm.model import Description, Logits, Network, State, Tokens

_NICENESS = 10
_SECONDS_TO_ANSWER = 120  # the first call has no limit, as it may download the model
_network: Network | None = None  # set only in the worker process


class RemoteNetwork:
    def __init__(self, name: str) -> None:
        self._name = name
        self._pool: ProcessPoolExecutor | None = None
        self._worker_id: int | None = None
        self._closed = False

    def describe(self) -> Description:
        description: Description = self._call("describe")
        return description

    def encode(self, prompt: str) -> Tokens:
        return tuple(self._call("encode", prompt))

    def logits(self, state: State, exact: bool) -> Logits:
        logits: Logits = self._call("logits", state, exact)
        return logits

    def close(self) -> None:
        self._closed = True
        self._end_worker()

    def _call(self, method: str, *arguments: object) -> Any:
        try:
            if self._pool is None:
                self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
                self._worker_id = self._pool.submit(os.getpid).result()
            if self._closed:
                raise ModelError("the bot is stopping.")
            answer = self._pool.submit(_in_worker, self._name, method, *arguments)
            return answer.result(None if method == "describe" else _SECONDS_TO_ANSWER)
        except (BrokenProcessPool, TimeoutError):
            self._end_worker()  # the next call loads the model again
            raise ModelError(
                "the LLM's process died or hung, perhaps for lack of memory."
            ) from None

    def _end_worker(self) -> None:
        for child in multiprocessing.active_children():
            if child.pid == self._worker_id:
                child.kill()  # a clean exit could wait minutes for a download
        if pool := self._pool:
            self._pool = None
            pool.shutdown(cancel_futures=True)


def _prepare() -> None:
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # tqdm's default lock is a semaphore, which a kill would leak
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _in_worker(name: str, method: str, *arguments: object) -> Any:
    global _network
    if _network is None:
        from engine.llm.network import TorchNetwork

        _network = TorchNetwork(name)
    return getattr(_network, method)(*arguments)
