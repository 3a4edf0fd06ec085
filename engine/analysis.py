"""Reading runs: surprises, differences, loops and invented words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corpus.text import find_words
from engine.generation import generate_many
from engine.model import Model
from engine.records import Generation
from engine.sampler import Distribution, Ints, draws, land
from engine.settings import Settings

# Less than this, repeated, is a stammer such as "de de de" rather than a loop.
_SHORTEST_ECHO = 10


class Span(NamedTuple):
    start: int
    end: int


class Loop(NamedTuple):
    start: int
    end: int
    period: int

    @property
    def turns(self) -> int:
        return (self.end - self.start) // self.period


class FaultRates(NamedTuple):
    temperature: float
    repeated: float  # the share of words that their text had already used
    invented: float  # the share of words absent from the corpus


def spin(distribution: Distribution, seed: int, count: int) -> Ints:
    """How often each rank comes out in `count` draws."""
    wheel = distribution.wheel.tolist()
    ranks = [land(wheel, draw) for draw in draws(seed, count).tolist()]
    return np.bincount(ranks, minlength=len(distribution.tokens))


def most_surprising(run: Generation, imposed: Collection[int] = ()) -> int:
    """The position of the least probable token that the wheel gave."""
    return min(run.walk(), key=lambda step: (step.position in imposed, step.probability)).position


def first_difference(one: Generation, other: Generation) -> int | None:
    pairs = enumerate(zip(one.tokens, other.tokens, strict=False))
    return next((position for position, (a, b) in pairs if a != b), None)


def find_loop(text: str) -> Loop | None:
    """The longest stretch in which a passage comes twice or more in a row."""
    characters = np.array([ord(character) for character in text])
    best, longest = None, _SHORTEST_ECHO - 1
    for period in range(1, len(text) // 2 + 1):
        echoes = characters[period:] == characters[:-period]
        breaks = np.flatnonzero(~np.concatenate([[False], echoes, [False]]))
        lengths = np.diff(breaks) - 1
        start, length = int(breaks[lengths.argmax()]), int(lengths.max())
        if length > longest and length >= period:
            # A turn reads best from the start of a word, if two whole turns are left after it.
            word = text.find(" ", max(start - 1, 0), start + min(period, length - period)) + 1
            best, longest = (
                Loop(word if start and word else start, start + length + period, period),
                length,
            )
    return best


def whole_words(run: Generation) -> list[tuple[Span, str]]:
    """The words that the run wrote or finished, placed in its text. One cut short is left out."""
    offset = len(run.prompt)
    text = run.prompt + run.text
    maybe_cut = run.finish_reason == "length" or (run.stop_sequence or "")[:1].isalpha()
    return [
        (Span(max(word.start() - offset, 0), word.end() - offset), word[0])
        for word in find_words(text, start=run.prompt.rfind(" ") + 1)
        if word.end() > offset and not (maybe_cut and word.end() == len(text))
    ]


def invented_words(run: Generation) -> list[tuple[Span, str]]:
    return [(span, word) for span, word in whole_words(run) if not run.model.knows_word(word)]


def fault_rates(
    model: Model,
    prompt: str,
    settings: Settings,
    temperatures: Iterable[float],
    seeds: Sequence[int],
) -> list[FaultRates]:
    rates = []
    for temperature in temperatures:
        runs = generate_many(model, prompt, replace(settings, temperature=temperature), seeds)
        texts = [[word.lower() for _, word in whole_words(run)] for run in runs]
        total = sum(map(len, texts)) or 1
        repeated = sum(len(words) - len(set(words)) for words in texts)
        invented = sum(not model.knows_word(word) for words in texts for word in words)
        rates.append(FaultRates(temperature, repeated / total, invented / total))
    return rates
