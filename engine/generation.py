"""The loop: predict, choose, append, until something stops it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from engine.beam import beam_search
from engine.model import Model, write, write_each
from engine.outputs import Generation, state_after
from engine.sampler import Ints, PerColumn, draws_for
from engine.settings import DEFAULTS, SETTINGS, Settings, acting_on, check_prompt
from engine.stopping import Ending, Stopper
from engine.wheels import wheels_for

# A batch has this many runs, or fewer with a large vocabulary, which each run keeps counts of.
_RUNS_AT_ONCE, _TOKEN_COUNTS_AT_ONCE = 512, 500_000

_Written = tuple[list[int], Ending]


def generate(
    model: Model, prompt: str, settings: Settings = DEFAULTS, *, prefix: Sequence[int] = ()
) -> Generation:
    """Continue `prompt`. The tokens in `prefix` are written first, in place of the draws."""
    seed = settings.seeded().seed
    assert seed is not None
    return generate_many(model, prompt, settings, [seed], prefix=prefix)[0]


def generate_many(
    model: Model,
    prompt: str,
    settings: Settings,
    seeds: Iterable[int],
    *,
    prefix: Sequence[int] = (),
) -> list[Generation]:
    """One run per seed. A run's text does not depend on the others."""
    check_prompt(prompt)
    prompt, seeded = model.normalise(prompt), [settings.with_seed(seed) for seed in seeds]
    checked_seeds = [it.seed or 0 for it in seeded]
    if settings.beams and not prefix:
        prefix = beam_search(model, prompt, settings, settings.beams)[0].tokens
    stopper = Stopper(model, settings.stop)
    prefix, ending = _replay(model, settings, stopper, prefix)
    if ending:
        written = [(list(prefix), ending) for _ in checked_seeds]
    else:
        written, size = [], _batch_size(model)
        for start in range(0, len(checked_seeds), size):
            batch = checked_seeds[start : start + size]
            written += _sample(model, prompt, settings, stopper, prefix, batch)
    return [
        Generation(model, prompt, own, seed, tokens, *ending)
        for own, seed, (tokens, ending) in zip(seeded, checked_seeds, written, strict=True)
    ]


def greedy(settings: Settings) -> Settings:
    """Plain greedy decoding with the same context and limits: the lesson's point of comparison."""
    off = {name: SETTINGS[name].off for name in acting_on("logits", "search")}
    return replace(settings, temperature=0, **off)


def _replay(
    model: Model, settings: Settings, stopper: Stopper, prefix: Sequence[int]
) -> tuple[list[int], Ending | None]:
    """The part of `prefix` that gets written, and the ending if that is the whole run."""
    tokens = []
    for token in prefix:
        tokens.append(token)
        if stopper.triggers[token] and (ending := stopper.stop(tokens)):
            return tokens, ending
        if len(tokens) == settings.max_tokens:
            return tokens, Ending(write(model, tokens), "length")
    return tokens, None


def _batch_size(model: Model) -> int:
    if model.capabilities.token_budget:
        return 1  # an LLM remembers one text, and would read each again at every step
    return min(_RUNS_AT_ONCE, _TOKEN_COUNTS_AT_ONCE // len(model.pieces) + 1)


def _sample(
    model: Model,
    prompt: str,
    settings: Settings,
    stopper: Stopper,
    prefix: Sequence[int],
    seeds: Sequence[int],
) -> list[_Written]:
    """Write on from `prefix`, a position at a time, for all the seeds together."""
    state = state_after(model, prompt, settings, prefix)
    wheels = wheels_for(model, settings, state, prefix, len(seeds))
    draws = draws_for(seeds, settings.max_tokens)
    tokens: Ints = np.zeros(draws.shape, np.int64)  # like the draws, a column per run
    tokens.T[:, : len(prefix)] = prefix
    running: PerColumn = np.arange(len(seeds)) if len(seeds) > 1 else 0
    stopped: dict[int, _Written] = {}
    for position in range(len(prefix), settings.max_tokens):
        tokens[position][running] = drawn = wheels.spin(draws[position][running])
        if stopper.can_stop and np.count_nonzero(may_stop := stopper.triggers[drawn]):
            for run in np.extract(may_stop, running).tolist():
                so_far = tokens[: position + 1, run].tolist()
                if ending := stopper.stop(so_far):
                    stopped[run] = so_far, ending
            if len(stopped) == len(seeds):
                return [stopped[run] for run in range(len(seeds))]
            if len(seeds) - len(stopped) < np.size(running):
                going_on = np.array([run not in stopped for run in running.tolist()])
                running = running[going_on]
                wheels.keep(going_on)
    whole = zip(tokens.T.tolist(), write_each(model, tokens.T), strict=True)
    return [
        stopped.get(run) or (own, Ending(text, "length")) for run, (own, text) in enumerate(whole)
    ]
