"""The loop: predict, choose, append, until something stops it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from engine.beam import beam_search
from engine.model import Model, write
from engine.records import Generation, state_after
from engine.sampler import draws, draws_for, land
from engine.settings import DEFAULTS, SETTINGS, Settings, acting_on, check_prompt
from engine.stopping import Ending, Stopper
from engine.wheels import Wheel, wheels_for

_SEEDS_AT_ONCE = 256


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
    tokens, ending = _replay(model, settings, stopper, prefix)
    if ending is None:
        state = state_after(model, prompt, settings, tokens)
        numbers = draws(settings.seed, settings.max_tokens)[len(tokens) :].tolist()
        ending = _sample(model, settings, stopper, state, numbers, tokens)
    return Generation(model, prompt, settings, settings.seed, tokens, *ending)


def generate_many(
    model: Model, prompt: str, settings: Settings, seeds: Iterable[int]
) -> list[Generation]:
    """One run per seed, each the same as `generate` gives. What they share is done once."""
    each = map(settings.with_seed, seeds)
    if settings.beams:
        best = generate(model, prompt, settings).tokens
        return [generate(model, prompt, seeded, prefix=best) for seeded in each]
    check_prompt(prompt)
    prompt = model.normalise(prompt)
    state, runs = model.begin(prompt, settings.context), []
    stopper = Stopper(model, settings.stop)
    while batch := list(islice(each, _SEEDS_AT_ONCE)):
        batch_seeds = [seeded.seed or 0 for seeded in batch]
        rows = draws_for(batch_seeds, settings.max_tokens).tolist()
        for seeded, seed, numbers in zip(batch, batch_seeds, rows, strict=True):
            tokens: list[int] = []
            ending = _sample(model, settings, stopper, state, numbers, tokens)
            runs.append(Generation(model, prompt, seeded, seed, tokens, *ending))
    return runs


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
        if token in stopper.triggers and (ending := stopper.stop(tokens)):
            return tokens, ending
        if len(tokens) == settings.max_tokens:
            return tokens, Ending(write(model, tokens), "length")
    return tokens, None


def _sample(
    model: Model,
    settings: Settings,
    stopper: Stopper,
    state: Hashable,
    numbers: Sequence[float],
    tokens: list[int],
) -> Ending:
    """Add to `tokens`, one per number, until the text ends."""
    wheels = wheels_for(model, settings, tokens)
    wheel, rank, token, triggers = wheels.at(state), 0, 0, stopper.triggers
    following: Wheel | None = wheel
    for number in numbers:
        wheel = following or wheels.follow(wheel, rank, token)
        rank = land(wheel.ends, number)
        token = wheel.tokens[rank]
        tokens.append(token)
        if token in triggers and (ending := stopper.stop(tokens)):
            return ending
        following = wheel.after.get(rank)
    return Ending(write(model, tokens), "length")
