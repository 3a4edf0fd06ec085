"""Beam search: follow the few most probable paths at once."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from engine.distribution import softmax
from engine.model import Model, write
from engine.settings import Settings, acting_on, check_prompt
from engine.stopping import Ending, Stopper

# The search ranks paths by the model's own probabilities and draws nothing.
IGNORED_BY_BEAMS = acting_on("logits", "temperature", "filter", "draw")


class Beam(NamedTuple):
    tokens: Sequence[int]
    log_probability: float  # of all its tokens, with no length penalty
    ending: Ending


class _Path(NamedTuple):
    tokens: tuple[int, ...]
    log_probability: float
    state: Hashable
    ending: Ending | None


def beam_search(model: Model, prompt: str, settings: Settings, width: int) -> list[Beam]:
    """The surviving paths, most probable first. A path that has stopped keeps competing."""
    check_prompt(prompt)
    stopper = Stopper(model, settings.stop)

    def extend(path: _Path, token: int, log_probability: float) -> _Path:
        tokens, state = (*path.tokens, token), model.advance(path.state, token, settings.context)
        return _Path(tokens, log_probability, state, stopper.stop(tokens))

    paths = [_Path((), 0.0, model.begin(model.normalise(prompt), settings.context), None)]
    for _ in range(settings.max_tokens):
        if all(path.ending for path in paths):
            break
        options = [option for path in paths for option in _options(model, path, width)]
        # Rounded, so that equal products tie whatever the order of their factors.
        options.sort(key=lambda option: -round(option[2], 9))
        paths = [
            path if token is None else extend(path, token, log_probability)
            for path, token, log_probability in options[:width]
        ]
    return [
        Beam(
            path.tokens,
            path.log_probability,
            path.ending or Ending(write(model, path.tokens), "length"),
        )
        for path in paths
    ]


def _options(model: Model, path: _Path, width: int) -> list[tuple[_Path, int | None, float]]:
    """The best continuations of a path: (path, token, log p), with no token if it has ended."""
    if path.ending:
        return [(path, None, path.log_probability)]
    candidates = model.predict(path.state, exact=False).candidates
    best = [
        (candidates[rank], share)
        for rank, share in enumerate(softmax(candidates.logits)[:width].tolist())
    ]
    return [(path, token, path.log_probability + math.log(share)) for token, share in best if share]
