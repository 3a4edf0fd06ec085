"""The distributions that questions show: real contexts of the model, or made-up ones."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from engine import Distribution, Settings, load_model
from engine.distribution import Candidates
from engine.sampler import shape
from quizzes.monospace import monospace_table
from quizzes.questions import LabCase
from quizzes.wording import Language, Text, rounded

PLAIN = Settings(temperature=1, top_p=1)
LETTERS = "abcdefgmnprstuv"  # leaves out those that look like digits
MAX_TERMS = 4  # the most terms in a sum done in the head
MARGIN = 2  # the least gap, in percentage points, between a running total and a threshold

_REAL_ROWS = 6
_REAL = Text("Après `{context}`, le modèle propose :", "After `{context}`, the model offers:")
_MADE_UP = Text("Un modèle propose ces tokens :", "A model offers these tokens:")
_OTHERS = Text("autres", "others")
_TAIL = Text(
    "-# « autres » réunit des tokens tous plus rares.\n",
    "-# “others” groups tokens that are all rarer.\n",
)
SPACE_KEY = Text("-# ␣ est l’espace.\n", "-# ␣ is the space.\n")
PERCENT = Text("{value} %", "{value}%")
NUMBER = Text.same("{value}")
TOKENS = Text.same("{value:token/tokens}")


@dataclass(frozen=True)
class Table:
    """The tokens that a question lists, and their shares."""

    tokens: Sequence[str]  # best first, all with different shares
    points: Sequence[int]  # their shares as shown, in per cent
    context: str | None = None  # the model's context; None for a made-up table

    @cached_property
    def candidates(self) -> Candidates:
        if self.context is None:
            return Candidates.from_counts(self.points)
        return load_model().predict(self.context).candidates

    @cached_property
    def running(self) -> list[int]:
        return list(accumulate(self.points))

    def shaped(self, **settings: Any) -> Distribution:
        return shape(self.candidates, replace(PLAIN, **settings))

    def lab(self, **changes: Any) -> LabCase:
        settings = replace(PLAIN, **changes)
        if self.context is None:
            logits = {t: math.log(p) for t, p in zip(self.tokens, self.points, strict=True)}
            return LabCase(view="temperature", settings=settings, made_up=logits)
        settings = replace(settings, context=len(self.context))
        return LabCase(view="temperature", prompt=self.context, settings=settings)

    def shown(self, order: Iterable[int] | None = None) -> Text:
        ranks = range(len(self.tokens)) if order is None else order
        rows = [[Text.same(self.tokens[rank]), per_cent(self.points[rank])] for rank in ranks]
        if self.context is None:
            return Text.same("\n").join([_MADE_UP, grid(rows)])
        rows.append([_OTHERS, per_cent(100 - self.running[-1])])
        legend = [SPACE_KEY] if "␣" in self.tokens or " " in self.context else []
        intro = _REAL.fill(context=self.context.replace(" ", "␣"))
        return Text.same("").join([intro, Text.same("\n"), grid(rows), *legend, _TAIL])


def any_table(rng: Random) -> Table:
    return rng.choice(real_tables()) if rng.random() < 0.4 else made_up(rng, rng.choice((5, 6, 7)))


def made_up(rng: Random, size: int) -> Table:
    """A table of `size` letters, whose percentages all differ and add up to 100."""
    while True:
        # Multiples of 5 where possible: five different ones can add up to 100, but six cannot.
        step = 5 if size <= 5 else rng.choice((1, 2))
        cuts = sorted(rng.sample(range(step, 100, step), size - 1))
        points = sorted((b - a for a, b in pairwise([0, *cuts, 100])), reverse=True)
        if len(set(points)) == size and points[-1] > 1:
            return Table(rng.sample(LETTERS, size), points)


@cache
def real_tables() -> list[Table]:
    """The model's short contexts whose best tokens are letters or a space, with distinct shares."""
    model = load_model()
    letters = "abcdefghijmnopqrstuv"
    tables = []
    for context in [*letters, *(a + b for a in f" {letters}" for b in letters + " ")]:
        prediction = model.predict(context)
        counts = prediction.candidates.counts
        assert counts is not None
        if prediction.context != context or len(counts) < _REAL_ROWS + 2:
            continue
        tokens = [model.counts.alphabet[it] for it in prediction.candidates.tokens[:_REAL_ROWS]]
        *points, following = (
            int(rounded(100 * it / counts.sum())) for it in counts[: _REAL_ROWS + 1]
        )
        readable = all(token.islower() or token == " " for token in tokens)
        if readable and len({*points, following}) > _REAL_ROWS and sum(points) < 98:
            tables.append(Table([it.replace(" ", "␣") for it in tokens], points, context))
    return tables


def nucleus(running: Sequence[int], threshold: int) -> int | None:
    """How many tokens top-p keeps, going by the figures shown. None if it is a close call."""
    if running[-1] < threshold or any(abs(total - threshold) < MARGIN for total in running):
        return None
    return sum(total < threshold for total in running) + 1


def per_cent(value: float) -> Text:
    return PERCENT.fill(value=value)


def as_token(token: str) -> Text:
    return Text.same(f"`{token}`")


def added(points: Sequence[int]) -> str:
    """A sum written out, as in "24 + 14 = 38"."""
    terms = " + ".join(map(str, points))
    return f"{terms} = {sum(points)}" if len(points) > 1 else terms


def grid(rows: Sequence[Sequence[Text]]) -> Text:
    """A table in a code block."""

    def laid_out(language: Language) -> str:
        table = monospace_table([[cell[language] for cell in row] for row in rows])
        return f"```\n{table}\n```\n"

    return Text(laid_out("fr"), laid_out("en"))
