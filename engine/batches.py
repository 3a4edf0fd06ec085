"""Generating for many seeds at once, with the texts that `generate` gives one at a time.

Each numpy call serves a whole batch, so arrays here have a column for each run.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.distribution import Ints
from engine.generation import generate
from engine.model import Model
from engine.outputs import Generation
from engine.sampler import draws_for
from engine.settings import Settings, check_prompt
from engine.stopping import Ending, Stopper
from engine.wheels import wheels_for

_RUNS_AT_ONCE = 512


def generate_many(
    model: Model, prompt: str, settings: Settings, seeds: Iterable[int]
) -> list[Generation]:
    """One run for each seed. A run's text does not depend on the others."""
    check_prompt(prompt)
    seeded = [settings.with_seed(seed) for seed in seeds]
    # A batch needs the model's table of predictions, which an LLM or a very large corpus lacks.
    if settings.beams or model.transitions(settings.context) is None:
        return [generate(model, prompt, it) for it in seeded]
    batches = (seeded[at : at + _RUNS_AT_ONCE] for at in range(0, len(seeded), _RUNS_AT_ONCE))
    return [run for it in batches for run in _generate_batch(model, model.normalise(prompt), it)]


def _generate_batch(model: Model, prompt: str, seeded: Sequence[Settings]) -> list[Generation]:
    """The runs of settings that differ only by their seed, written a position at a time."""
    settings, seeds = seeded[0], [it.seed or 0 for it in seeded]
    stopper = Stopper(model, settings.stop)
    wheels = wheels_for(model, prompt, settings, len(seeds))
    all_draws = draws_for(seeds, settings.max_tokens)
    tokens: Ints = np.zeros(all_draws.shape, np.int64)
    running = np.arange(len(seeds))  # the runs that have not stopped
    ended: dict[int, tuple[list[int], Ending]] = {}

    for position in range(settings.max_tokens):
        tokens[position][running] = drawn = wheels.spin(all_draws[position][running])
        for run in running[stopper.triggers[drawn]].tolist():
            so_far = tokens[: position + 1, run].tolist()
            if ending := stopper.stop(so_far):
                ended[run] = so_far, ending
        if len(ended) == len(seeds):
            break
        if len(ended) + len(running) > len(seeds):  # some runs have just stopped
            going_on = np.array([run not in ended for run in running.tolist()])
            running = running[going_on]
            wheels.keep(going_on)

    # The runs that are left have reached max_tokens.
    rows = tokens.T[running]
    for run, row, text in zip(running.tolist(), rows.tolist(), _texts(model, rows), strict=True):
        ended.setdefault(run, (row, Ending(text, "length")))
    return [
        Generation(model, prompt, seeded[run], seeds[run], row, *ending)
        for run, (row, ending) in sorted(ended.items())
    ]


def _texts(model: Model, rows: Ints) -> list[str]:
    """The text of each row of tokens. In a model that has a table, a token is one character."""
    code_points = np.array([ord(piece.decode()) for piece in model.pieces], "<u4")
    return [row.tobytes().decode("utf-32-le") for row in code_points[rows]]
