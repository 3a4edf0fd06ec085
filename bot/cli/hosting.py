"""`minilab run` and `minilab demo`."""

import gc
import logging
import signal
import sys
from argparse import Namespace, RawDescriptionHelpFormatter
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from bot.cli.verbs import AddParser, verb
from bot.config import Config, demo_config, load_config
from bot.errors import OperatorError

_M_ARENA_MAX = -8  # glibc's option for the number of heaps, from malloc.h
_DEMO_DATA = """\
The demo keeps its progress apart from the real bot's, in
  {folder}
or in demo/ inside MINILAB_DATA_DIR, if that is set.
Delete that folder to start afresh."""


def add_verbs(add_parser: AddParser) -> None:
    parser = verb(add_parser, "run", run, "run the bot on Discord")
    parser.add_argument(
        "--new-key", action="store_true", help="accept that the signing key is lost"
    )
    parser.add_argument(
        "--start-empty", action="store_true", help="accept that the database is lost"
    )
    demo_parser = verb(add_parser, "demo", demo, "try the bot in a local page, with no token")
    demo_parser.add_argument("--port", type=int, help="default: the same one at every start")
    demo_parser.formatter_class = RawDescriptionHelpFormatter  # so that the path stays on one line
    demo_parser.epilog = _DEMO_DATA.format(folder=demo_config(Config()).data_dir)


def run(arguments: Namespace) -> None:
    config = load_config()
    token = config.required_token()

    import asyncio

    from bot.app import open_app
    from bot.chat.serving import serve
    from bot.features import ask
    from bot.features.catalogue import COMMANDS

    async def host() -> None:
        async with open_app(
            config, new_key=arguments.new_key, start_empty=arguments.start_empty
        ) as app:
            _tune_interpreter()
            # Building the search index stays out of `app.background`, which a shutdown waits for.
            preparing = asyncio.create_task(ask.prepare(app.course))
            try:
                await serve(app, COMMANDS, token)
            finally:
                preparing.cancel()

    _log(logging.INFO)
    for name in config.unknown_names:
        logging.getLogger(__name__).warning("%s is not a setting. Check its spelling.", name)
    _share_one_heap()
    _until_stopped(host())


def demo(arguments: Namespace) -> None:
    if find_spec("simcord") is None:
        raise OperatorError(
            "the demo needs the `demo` extra. In a checkout, run `make demo`; "
            "otherwise install the project again with [demo] after its name."
        )
    if not 0 <= (arguments.port or 0) <= 65_535:
        raise OperatorError("--port must be from 0 to 65535.")

    from bot.demo import run_demo

    _log(logging.WARNING)
    _until_stopped(run_demo(load_config(), arguments.port))


def _tune_interpreter() -> None:
    """Tune CPython for many short interactions that run beside a busy worker thread."""
    gc.freeze()  # the objects loaded so far are permanent, so collections can skip them
    gc.set_threshold(10_000, 2, 2)  # the cycles that a crowd leaves behind are freed soon after
    # A click takes the GIL back from a worker dozens of times, and by default each takes 5 ms.
    sys.setswitchinterval(0.001)


def _share_one_heap() -> None:
    """By default glibc gives each thread a heap, and what one thread frees no other can reuse."""
    import ctypes
    import platform

    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _log(level: int) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("bot").setLevel(level)


def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until Ctrl+C or SIGTERM, which cancel it so that it closes what it opened."""
    import asyncio

    async def main() -> None:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows has no signal handlers
            asyncio.get_running_loop().add_signal_handler(
                signal.SIGTERM, lambda: task.cancelling() or task.cancel()
            )
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())
