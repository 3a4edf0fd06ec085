"""Running `minilab` into a fault, in a process of its own."""

import io
import os
import signal
import sys
from itertools import count

from sqlalchemy import Engine, event

from bot.cli import main


def run_into(fault, fatal_step, arguments, environment):
    """The fault strikes just before the given step that changes the disk, counting from 1.

    A step is a rename, a link, a sync or a commit. The fault `kill` is a real SIGKILL, and `full`
    makes every later write fail, as on a full disk.
    """
    import resource  # Windows has none, and must still collect the tests

    steps = count(1)

    def step(*_):
        if next(steps) == fatal_step:
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    def counted(function):
        def call(*given):
            step()
            return function(*given)

        return call

    for name in ("fsync", "link", "rename", "replace"):
        setattr(os, name, counted(getattr(os, name)))
    event.listen(Engine, "commit", step)
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = sys.stderr = io.StringIO()
    code = 99  # a traceback must not pass for a clear refusal, whose code is 1
    try:
        code = main(arguments)
    finally:
        os._exit(code)
