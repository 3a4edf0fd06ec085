"""The guided tour: the learner predicts, the engine runs, and the result is explained.

The right prediction is computed from the engine's result, never written down. The steps' wording is
in lessons/09/tour.toml.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine import Generation, Model, Outlook, Settings, generate, look_ahead
from engine.analysis import find_loop, invented_words, spin
from engine.distribution import Ints
from engine.settings import DEFAULT_PROMPT, TABLE_PROMPT, TABLE_SETTINGS
from quizzes.questions import Name, Strict, Wording
from quizzes.shipped import read_shipped
from quizzes.wording import Text

_SEED = 42
_SPINS = 1000

# Labels of the runs that the experiments make.
_GREEDY = Text("Glouton", "Greedy")
_FIRST_STEPS = Text("Cinq tokens (␣ est l’espace)", "Five tokens (␣ is the space)")
_SAMPLED = Text("T = 0,8 et top-p = 0,9", "T = 0.8 and top-p = 0.9")
_AT_TEMPERATURE = Text.same("T = {value}")
_AT_CONTEXT = Text("Contexte {value}", "Context {value}")


class Script(Strict):
    """The wording of a step, before and after its experiment."""

    title: Wording
    question: Wording
    predictions: tuple[Wording, ...]
    explanation: Wording


SCRIPTS = read_shipped("09/tour.toml", dict[Name, Script])


@dataclass(frozen=True)
class Result:
    """What an experiment found, and the evidence to show for it."""

    right: int  # the index of the prediction that came true
    # The values that fill the explanation's template.
    values: dict[str, object] = field(default_factory=dict)
    runs: Sequence[tuple[Text, Generation]] = ()
    marks: Literal["loop", "invented", "steps"] | None = None
    outlook: Outlook | None = None
    spins: Ints | None = None


@dataclass(frozen=True)
class TourStep:
    """One prediction to make, about one section of the lesson."""

    id: str
    section: int
    experiment: Callable[[Model], Result]

    @property
    def script(self) -> Script:
        return SCRIPTS[self.id]


def _run(model: Model, **changes: Any) -> Generation:
    return generate(model, DEFAULT_PROMPT, replace(Settings(seed=_SEED), **changes))


def _after_r(model: Model, **changes: Any) -> Outlook:
    return look_ahead(model, TABLE_PROMPT, replace(TABLE_SETTINGS, **changes))


def _nearest(value: float, offered: Sequence[float]) -> int:
    """The index of the offered figure that is nearest to `value`."""
    return min(range(len(offered)), key=lambda index: abs(offered[index] - value))


def _loop(model: Model) -> Result:
    run = _run(model, temperature=0, max_tokens=5)
    contexts = {step.prediction.context for step in run.steps}
    return Result(1 if len(contexts) > 1 else 0, runs=[(_FIRST_STEPS, run)], marks="steps")


def _greedy(model: Model) -> Result:
    run = _run(model, temperature=0)
    if find_loop(run.text):
        right = 1
    elif len(run.text) > 10:
        right = 0
    else:
        right = 2
    return Result(right, runs=[(_GREEDY, run)], marks="loop")


def _wheel(model: Model) -> Result:
    outlook = _after_r(model)
    seen = spin(outlook.distribution, _SEED, _SPINS)
    return Result(
        _nearest(seen[0], (240, 500, 1000)), {"seen": int(seen[0])}, outlook=outlook, spins=seen
    )


def _favourite(offered: Sequence[float], **changes: float) -> Callable[[Model], Result]:
    def experiment(model: Model) -> Result:
        outlook = _after_r(model, **changes)
        distribution = outlook.distribution
        values: dict[str, object] = {"share": distribution.final[0], "mass": distribution.kept_mass}
        return Result(_nearest(distribution.final[0], offered), values, outlook=outlook)

    return experiment


def _nucleus(model: Model) -> Result:
    outlook = _after_r(model, top_p=0.5)
    kept, mass = outlook.distribution.kept, outlook.distribution.kept_mass
    return Result(_nearest(kept, (2, 3, 4)), {"mass": mass}, outlook=outlook)


def _stopping(model: Model) -> Result:
    whole, cut = _run(model), _run(model, max_tokens=13)
    runs = [(Text.same(f"max_tokens {it.settings.max_tokens}"), it) for it in (cut, whole)]
    return Result(("stop", "length").index(cut.finish_reason), runs=runs)


def _beside_greedy(model: Model) -> Result:
    sampled = _run(model)
    runs = [(_SAMPLED, sampled), (_GREEDY, _run(model, temperature=0))]
    return Result(0 if find_loop(sampled.text) else 1, runs=runs, marks="loop")


def _seeds(model: Model) -> Result:
    first, second, third = (_run(model, seed=seed) for seed in (_SEED, 7, _SEED))
    runs = [(Text.same(f"seed {it.seed}"), it) for it in (first, second, third)]
    return Result([first.text, second.text, third.text].index(third.text), runs=runs)


def _fewer_or_more_invented(name: str, label: Text, *values: float) -> Callable[[Model], Result]:
    def experiment(model: Model) -> Result:
        runs = [_run(model, stop=(), **{name: value}) for value in values]
        before, after = (len(invented_words(run)) for run in runs)
        labelled = [(label.fill(value=value), run) for value, run in zip(values, runs, strict=True)]
        right = 1 if after > before else 0
        return Result(right, {"before": before, "after": after}, labelled, "invented")

    return experiment


def _frozen(model: Model) -> Result:
    cold, greedy = _run(model, temperature=0), _run(model, top_k=1, seed=0)
    runs = [(_AT_TEMPERATURE.fill(value=0), cold), (_GREEDY, greedy)]
    return Result(2 if cold.text == greedy.text else 1, runs=runs)


def _greyed(model: Model) -> Result:
    outlook = _after_r(model, top_p=0.5)
    seen = spin(outlook.distribution, _SEED, _SPINS)
    return Result(
        _nearest(seen[outlook.distribution.kept], (0, 10, 70)), outlook=outlook, spins=seen
    )


TOUR = (
    TourStep("loop", 1, _loop),
    TourStep("greedy", 2, _greedy),
    TourStep("wheel", 3, _wheel),
    TourStep("temperature", 4, _favourite((0.12, 0.24, 0.5), temperature=0.5)),
    TourStep("top-k", 5, _favourite((0.24, 0.33, 0.5), top_k=3)),
    TourStep("top-p", 5, _nucleus),
    TourStep("stopping", 6, _stopping),
    TourStep("beside-greedy", 7, _beside_greedy),
    TourStep("seeds", 7, _seeds),
    TourStep("hot", 7, _fewer_or_more_invented("temperature", _AT_TEMPERATURE, 0.8, 2)),
    TourStep("frozen", 7, _frozen),
    TourStep("greyed", 7, _greyed),
    TourStep("limits", 8, _fewer_or_more_invented("context", _AT_CONTEXT, 1, 5)),
)
