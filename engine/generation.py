"""The loop: predict, choose, append, until something stops it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.beam import beam_search
from engine.model import Model
from engine.records import Generation, tally
from engine.sampler import draws, land, shape
from engine.settings import DEFAULTS, Settings, check_prompt
from engine.stopping import Ending, stopper_for


def generate(
    model: Model, prompt: str, settings: Settings = DEFAULTS, *, prefix: Sequence[int] = ()
) -> Generation:
    """Continue `prompt`. The tokens in `prefix` are written first, in place of the draws."""
    check_prompt(prompt)
    prompt = model.normalise(prompt)
    settings = settings.seeded()
    assert settings.seed is not None
    if settings.beams and not prefix:
        best = beam_search(model, prompt, settings, settings.beams)[0]
        tokens, ending = best.tokens, best.ending
    else:
        tokens, ending = _sample(model, prompt, settings, settings.seed, prefix)
    return Generation(model, prompt, settings, settings.seed, tokens, *ending)


def generate_many(
    model: Model, prompt: str, settings: Settings, seeds: Iterable[int]
) -> list[Generation]:
    """One run per seed, each the same as `generate` gives."""
    return [generate(model, prompt, replace(settings, seed=seed)) for seed in seeds]


def greedy(settings: Settings) -> Settings:
    """Plain greedy decoding with the same context and limits: the lesson's point of comparison."""
    return replace(settings, temperature=0, frequency_penalty=0, presence_penalty=0, beams=None)


def _sample(
    model: Model, prompt: str, settings: Settings, seed: int, prefix: Sequence[int]
) -> tuple[list[int], Ending]:
    stopper = stopper_for(model, settings.stop)
    shaper = _shaper(model, settings.temperature, settings.top_k, settings.top_p, settings.min_p)
    state = model.begin(prompt, settings.context)
    repeats = tally(model, ()) if settings.penalised else None
    few_wheels = repeats is None and model.max_context is not None  # so they are worth keeping
    tokens: list[int] = []
    written = b""
    for position, draw in enumerate(draws(seed, settings.max_tokens).tolist()):
        if position < len(prefix):
            token = prefix[position]
        elif few_wheels:
            wheel, kept = _wheel(shaper, state)
            token = kept[land(wheel, draw)]
        else:
            distribution = shape(model.predict(state).candidates, settings, repeats)
            token = distribution.candidates.token_at(land(distribution.wheel, draw))
        tokens.append(token)
        piece = model.pieces[token]
        if token in stopper.triggers and (ending := stopper.stop(written, token, piece)):
            return tokens, ending
        written += piece
        state = model.advance(state, token, settings.context)
        if repeats is not None:
            repeats[token] += 1
    return tokens, Ending(written.decode(errors="ignore"), "length")


class _Shaper:
    """A model with the settings that shape its wheels. It hashes by identity, which is quick."""

    def __init__(self, model: Model, temperature: float, top_k: int, top_p: float, min_p: float):
        self.model = model
        self.settings = Settings(temperature=temperature, top_k=top_k, top_p=top_p, min_p=min_p)


_shaper = lru_cache(maxsize=256)(_Shaper)


@lru_cache(maxsize=24_000)
def _wheel(shaper: _Shaper, state: Hashable) -> tuple[list[float], list[int]]:
    distribution = shape(shaper.model.predict(state).candidates, shaper.settings)
    return distribution.wheel.tolist(), distribution.tokens[: distribution.kept].tolist()
