"""Analysing finished runs: surprising tokens, differences, loops and invented words."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from corpus.text import find_words, is_letter
from engine.batches import generate_many
from engine.distribution import Distribution, Ints
from engine.generation import generate
from engine.model import Model
from engine.outputs import Generation
from engine.sampler import draws, land
from engine.settings import RANGES, Settings

# A loop repeats at least this many characters. Fewer is a stammer, such as "de de de".
_SHORTEST_ECHO = 10
# A text with more characters per word than this is mostly not words: spaces, for example.
_SPARSEST_WORDS = 20


class Span(NamedTuple):
    start: int
    end: int


class Loop(NamedTuple):
    """A passage of `period` characters that comes twice or more in a row, once per "turn"."""

    start: int
    end: int
    period: int

    @property
    def turns(self) -> int:
        return (self.end - self.start) // self.period


class FaultRates(NamedTuple):
    temperature: float
    repeated: float  # the share of words that repeat an earlier word of the same text
    invented: float  # the share of words absent from the corpus


def spin(distribution: Distribution, seed: int, count: int) -> Ints:
    """How often each rank comes out in `count` draws."""
    wheel = distribution.wheel.tolist()
    ranks = [land(wheel, draw) for draw in draws(seed, count).tolist()]
    return np.bincount(ranks, minlength=len(distribution.tokens))


def most_surprising(run: Generation, imposed: Collection[int] = ()) -> int:
    """The position of the least probable token, among those not `imposed` if there are any."""
    return min(run.walk(), key=lambda step: (step.position in imposed, step.probability)).position


def first_difference(one: Generation, other: Generation) -> int | None:
    pairs = enumerate(zip(one.tokens, other.tokens, strict=False))
    return next((position for position, (a, b) in pairs if a != b), None)


def find_loop(text: str) -> Loop | None:
    """The longest stretch in which a passage comes twice or more in a row."""
    return max(_loops(text), key=lambda loop: loop.end - loop.start - loop.period, default=None)


def enters_a_loop(run: Generation) -> bool:
    """Whether a loop starts in the text, even one that `max_tokens` cut before its second turn."""
    if find_loop(run.text):
        return True
    return any(loop.start < len(run.text) for loop in _loops(continued(run).text))


def continued(run: Generation) -> Generation:
    """The same run with three times its `max_tokens`, to see where it was heading."""
    longer = min(3 * run.settings.max_tokens, RANGES["max_tokens"].high)
    settings = replace(run.settings, max_tokens=longer)
    return generate(run.model, run.prompt, settings, prefix=run.tokens)


def _loops(text: str) -> Iterator[Loop]:
    characters = np.array([ord(character) for character in text])
    for period in range(1, len(text) // 2 + 1):
        echoes = (characters[period:] == characters[:-period]).tobytes()
        shortest, end = b"\1" * max(period, _SHORTEST_ECHO), 0
        while (start := echoes.find(shortest, end)) >= 0:
            end = (echoes + b"\0").index(b"\0", start)
            if loop := _in_whole_words(text, start, end + period, period):
                yield loop


def _in_whole_words(text: str, start: int, end: int, period: int) -> Loop | None:
    """The loop in `text[start:end]`, shifted so that no turn starts or ends inside a word."""
    loops = [
        Loop(first, end - (end - first) % period, period)
        for first in range(start, min(start + period, end - 2 * period) + 1)
    ]
    if " " not in text[start : start + period]:
        return loops[0]
    whole = [
        loop
        for loop in loops
        if not any(_splits_a_word(text, at) for at in (loop.start, loop.start + period, loop.end))
    ]
    # A turn reads best with its space at the end.
    return min(whole, key=lambda loop: text[loop.end - 1] != " ", default=None)


def _splits_a_word(text: str, place: int) -> bool:
    return 0 < place < len(text) and is_letter(text[place - 1]) and is_letter(text[place])


def whole_words(run: Generation) -> list[tuple[Span, str]]:
    """The words that the run wrote or completed, and their spans. A word cut short is left out."""
    offset = len(run.prompt)
    return [
        (Span(max(word.start() - offset, 0), word.end() - offset), word[0])
        for word in _find_whole_words(run)
    ]


def _find_whole_words(run: Generation) -> list[re.Match[str]]:
    text = run.prompt + run.text
    words = find_words(text, start=run.prompt.rfind(" ") + 1)
    maybe_cut = run.finish_reason == "length" or (run.stop_sequence or "")[:1].isalpha()
    if maybe_cut and words and words[-1].end() == len(text):
        words.pop()
    return words[bisect_right(words, len(run.prompt), key=re.Match.end) :]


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
        texts = [[word[0].lower() for word in _find_whole_words(run)] for run in runs]
        echoes = sum(map(_wordless_echoes, runs, texts))
        total = sum(map(len, texts)) + echoes or 1
        repeated = sum(len(words) - len(set(words)) for words in texts) + echoes
        uses = Counter(chain.from_iterable(texts))
        invented = sum(count for word, count in uses.items() if not model.knows_word(word))
        rates.append(FaultRates(temperature, repeated / total, invented / total))
    return rates


def _wordless_echoes(run: Generation, words: Sequence[str]) -> int:
    """The repeated turns of a loop in a text with hardly any words, to count as repeated words."""
    if len(words) * _SPARSEST_WORDS >= len(run.text):
        return 0
    loop = find_loop(run.text)
    return loop.turns - 1 if loop else 0
