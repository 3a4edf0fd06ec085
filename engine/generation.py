"""The generation loop: predict, sample, append, and repeat until something ends the text.

engine/batches.py writes the same texts for many seeds at once, and faster.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from engine.beam import beam_search
from engine.distribution import Candidates, Floats
from engine.model import Model, write
from engine.outputs import Generation, state_after, tally
from engine.sampler import draws, land, shape
from engine.settings import DEFAULTS, SETTINGS, Settings, acting_on, check_prompt
from engine.stopping import Ending, Stopper


def generate(
    model: Model, prompt: str, settings: Settings = DEFAULTS, *, prefix: Sequence[int] = ()
) -> Generation:
    """Continue `prompt`. The tokens in `prefix` are written first, in place of the draws."""
    check_prompt(prompt)
    prompt, settings = model.normalise(prompt), settings.seeded()
    assert settings.seed is not None
    if settings.beams and not prefix:
        prefix = beam_search(model, prompt, settings, settings.beams)[0].tokens

    stopper = Stopper(model, settings.stop)
    tokens: list[int] = []
    for token in chain(prefix, _sampled_tokens(model, prompt, settings, settings.seed, prefix)):
        tokens.append(token)
        if (ending := stopper.stop(tokens)) or len(tokens) == settings.max_tokens:
            break
    ending = ending or Ending(write(model, tokens), "length")
    return Generation(model, prompt, settings, settings.seed, tokens, *ending)


def _sampled_tokens(
    model: Model, prompt: str, settings: Settings, seed: int, prefix: Sequence[int]
) -> Iterator[int]:
    """The tokens that follow `prefix`, one for each draw.

    Nothing here runs until a token is needed, so a stored text is shown without calling its model.
    """
    state = state_after(model, prompt, settings, prefix)  # what the model has read so far
    # How often each token has been written, which only the penalties need to know.
    written = tally(model, prefix) if settings.penalised else None

    def wheel_after(state: Hashable) -> tuple[Candidates, Floats]:
        prediction = model.predict(state)
        distribution = shape(prediction.candidates, settings, written)
        return distribution.candidates, distribution.wheel

    # A model with a short context keeps coming back to the same states, and without a penalty
    # a state always gives the same wheel.
    if model.capabilities.max_context and not settings.penalised:
        wheel_after = cache(wheel_after)

    for draw in draws(seed, settings.max_tokens)[len(prefix) :].tolist():
        candidates, wheel = wheel_after(state)
        rank = land(wheel, draw)
        token = candidates[rank]
        yield token
        if written is not None:
            written[token] += 1
        state = model.advance(state, token, settings.context)


def greedy(settings: Settings) -> Settings:
    """Plain greedy decoding with the same context and limits: the lesson's point of comparison."""
    off = {name: SETTINGS[name].off for name in acting_on("logits", "search")}
    return replace(settings, temperature=0, **off)
