"""The figures that a demo's caption and labels can name, each computed by the engine."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, SupportsFloat

from engine import Distribution, Generation, Outlook, Settings
from engine.analysis import find_loop, invented_words
from engine.settings import RANGES, SETTINGS, acting_on
from quizzes.inline_code import SPACE_MARK, code, token
from quizzes.percentages import chance_to_show, renormalisation
from quizzes.wording import NO_BREAK, Text, rounded

View = Literal["generate", "temperature"]

# The value at which each filter cuts nothing.
FILTERS_OFF = {name: SETTINGS[name].off for name in acting_on("filter")}
# Dividing by a lower temperature gives a number too long to read.
COLDEST_SHOWN = 0.001
_AFTER = Text("Après {prompt}", "After {prompt}")
_AFTER_ITS_END = Text(
    "Après {prompt}, dont le modèle ne lit que {read}",
    "After {prompt}, of which the model reads only {read}",
)


@dataclass(frozen=True)
class Case:
    """The inputs that a panel runs, which are also what its button opens in the lab."""

    view: View
    model: str
    prompt: str
    settings: Settings
    logits: dict[str, float] | None = None  # by token, in place of the model's


class CaseResult(NamedTuple):
    """What the engine gave for a case."""

    case: Case  # as written, both filters included
    outlook: Outlook  # of the first token
    run: Generation | None = None
    top_k_alone: Outlook | None = None

    @property
    def shares(self) -> Distribution:
        return self.outlook.distribution


# A figure is None where the case has no such thing: no cut token, no loop, no division by T = 0.
Value = Text | str | float | None
Figure = Callable[[CaseResult], Value]


def _passage(text: str) -> str:
    """The text as inline code, with its outer spaces marked."""
    start, end = len(text) - len(text.lstrip(" ")), len(text.rstrip(" "))
    return code(text[start:end].rjust(end, SPACE_MARK).ljust(len(text), SPACE_MARK) or "∅")


def _share(share: SupportsFloat) -> Text:
    return Text.same("{share:%}").fill(share=float(share))


def _score(logit: SupportsFloat) -> Text:
    return Text.same("{logit:.2}").fill(logit=float(logit))


def _settings(it: CaseResult) -> Text:
    """The temperature and any active filter or penalty, as one line."""
    values = vars(it.case.settings)
    filters = [name for name, off in FILTERS_OFF.items() if values[name] != off]
    parts = ["T = {temperature}"]
    if values["temperature"]:
        parts += [f"{name.replace('_', '-')}{NO_BREAK}{{{name}}}" for name in filters]
    parts += [f"`{name}` {{{name}}}" for name in values if "penalty" in name and values[name]]
    return Text.same(" · ".join(parts)).fill(**values)


def _read(it: CaseResult) -> str:
    context = it.outlook.prediction.context
    return _passage(it.case.prompt if context is None else context)


def _after(it: CaseResult) -> Text:
    """The phrase that names the prompt, and the part that the model reads if that is shorter."""
    prompt, read = _passage(it.case.prompt), _read(it)
    return (_AFTER if read == prompt else _AFTER_ITS_END).fill(prompt=prompt, read=read)


def _setting(name: str) -> Figure:
    def read(it: CaseResult) -> Value:
        value: float | None = getattr(it.case.settings, name)
        if name == "seed":
            return str(value)  # to be typed back, so with no thousands separator
        return None if name == "top_k" and not value else value

    return read


def _at_rank(name: str, rank_in: Callable[[Distribution], int]) -> dict[str, Figure]:
    """The figures of the token at a rank: its text, count, logit and probabilities."""

    def figure(read: Callable[[CaseResult, int], Value]) -> Figure:
        def at(it: CaseResult) -> Value:
            rank = rank_in(it.shares)
            return read(it, rank) if rank < len(it.shares.scores) else None

        return at

    def count(it: CaseResult, rank: int) -> int | None:
        counts = it.shares.candidates.counts
        return None if counts is None else int(counts[rank])

    return {
        name: figure(lambda it, rank: token(it.outlook.spell(rank))),
        f"{name}_count": figure(count),
        f"{name}_logit": figure(lambda it, rank: _score(it.shares.candidates.logits[rank])),
        f"{name}_before": figure(lambda it, rank: _share(it.shares.base[rank])),
        f"{name}_after": figure(lambda it, rank: _share(chance_to_show(it.shares, rank))),
    }


def _gap(it: CaseResult, temperature: float) -> Text | None:
    scores = it.shares.scores
    if temperature < COLDEST_SHOWN or len(scores) < 2:
        return None
    # The rounded gap is divided, so that a reader who checks gets the figure shown.
    return _score(float(rounded(scores[0] - scores[1], 2)) / temperature)


def _prompt_tokens(it: CaseResult) -> str:
    return " ".join(map(token, it.outlook.model.split(it.case.prompt)))


def _of_run(read: Callable[[Generation], Value]) -> Figure:
    return lambda it: read(it.run) if it.run else None


def _loop(run: Generation) -> str | None:
    loop = find_loop(run.text)
    return (
        _passage(run.text[loop.start : loop.start + loop.period].strip() or " ") if loop else None
    )


def _chance(run: Generation) -> Text:
    return _share(math.prod(float(step.distribution.base[step.rank]) for step in run.walk()))


_NEXT_TOKEN: dict[str, Figure] = {
    **{name: _setting(name) for name in RANGES},
    "prompt": lambda it: _passage(it.case.prompt),
    "prompt_tokens": _prompt_tokens,
    "read": _read,
    "after": _after,
    "settings": _settings,
    "vocabulary": lambda it: len(it.outlook.model.pieces),
    "candidates": lambda it: len(it.shares.scores),
    **_at_rank("favourite", lambda shares: 0),
    **_at_rank("second", lambda shares: 1),
    **_at_rank("last_kept", lambda shares: shares.kept - 1),
    **_at_rank("first_cut", lambda shares: shares.kept),
    "others_after": lambda it: _share(it.shares.final[1:].sum()),
    "gap": lambda it: _gap(it, 1),
    "gap_after": lambda it: _gap(it, it.shares.temperature),
    "after_top_k": lambda it: it.shares.kept_after["top_k"],
    "kept": lambda it: it.shares.kept,
    "kept_mass": lambda it: _share(it.shares.kept_mass),
    "renormalised": lambda it: renormalisation(it.shares, 0),
    "mass_before_last": lambda it: _share(it.shares.tempered[: it.shares.kept - 1].sum()),
    "cut": lambda it: len(it.shares.scores) - it.shares.kept,
    "cut_mass": lambda it: _share(it.shares.tempered[it.shares.kept :].sum()),
}

FIGURES: dict[View, dict[str, Figure]] = {
    "temperature": _NEXT_TOKEN
    | {
        "top_k_kept": lambda it: it.top_k_alone and it.top_k_alone.distribution.kept,
        "top_k_mass": lambda it: it.top_k_alone and _share(it.top_k_alone.distribution.kept_mass),
    },
    "generate": _NEXT_TOKEN
    | {
        "length": _of_run(lambda run: len(run.tokens)),
        "finish_reason": _of_run(lambda run: code(run.finish_reason)),
        "stop": _of_run(lambda run: run.stop_sequence and token(run.stop_sequence)),
        "invented": _of_run(lambda run: len(invented_words(run))),
        "loop": _of_run(_loop),
        "chance": _of_run(_chance),
    },
}
