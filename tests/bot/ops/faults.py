"""`python faults.py FAULT ARGUMENTS...` runs `minilab ARGUMENTS...` into a fault.

For each number N on its input, it forks a run and prints the exit code. The fault strikes that
run just before the N-th step that changes the disk: a rename, a link, a sync or a commit.
`kill` is a real SIGKILL. `full` makes every later write fail, as on a full disk.
"""

import io
import os
import resource
import signal
import sys
from itertools import count

import alembic.command  # noqa: F401 (imported once, rather than in every run)
from sqlalchemy import Engine, event

import bot.ops.restore_backup  # noqa: F401
from bot.cli import main
from quizzes.loading import load_course

load_course()  # it caches the shipped lessons, so that each run need not read them
fault, *arguments = sys.argv[1:]


def run(fatal_step):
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
    sys.stdout = sys.stderr = io.StringIO()
    return main(arguments)


for line in sys.stdin:
    if (child := os.fork()) == 0:
        code = 99  # for a traceback
        try:
            code = run(int(line))
        finally:
            os._exit(code)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
