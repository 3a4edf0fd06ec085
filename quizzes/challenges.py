"""Challenges, graded on what the engine gives, so any settings that reach the goal pass.

Their wording is in lessons/09/challenges.toml.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from engine import Generation, Model, Outlook, Settings, generate, greedy, look_ahead
from engine.analysis import enters_a_loop, invented_words
from engine.settings import DEFAULT_PROMPT, TABLE_PROMPT, TABLE_SETTINGS
from quizzes.questions import Name, Strict, Wording
from quizzes.shipped import read_shipped
from quizzes.wording import Text

RUNAWAY_SHARE = 0.9


class Script(Strict):
    """The wording of a challenge."""

    title: Wording
    goal: Wording
    hint: Wording


SCRIPTS = read_shipped("09/challenges.toml", dict[Name, Script])


@dataclass(frozen=True)
class Challenge:
    """A goal to reach by changing a few settings."""

    id: str
    start: Settings
    free: tuple[str, ...]  # the settings that the learner may change
    met: Callable[[Any], bool]  # whether an outcome reaches the goal
    of_text: bool = True  # whether the outcome is a text, rather than one distribution
    about_faults: bool = False  # whether loops and invented words should be marked

    @property
    def title(self) -> Text:
        return SCRIPTS[self.id].title

    @property
    def goal(self) -> Text:
        return SCRIPTS[self.id].goal

    @property
    def hint(self) -> Text:
        return SCRIPTS[self.id].hint

    @property
    def prompt(self) -> str:
        return DEFAULT_PROMPT if self.of_text else TABLE_PROMPT

    def outcome(self, model: Model, settings: Settings) -> Generation | Outlook:
        """What `settings` give. Any setting that is not `free` keeps its starting value."""
        allowed = replace(self.start, **{name: getattr(settings, name) for name in self.free})
        if self.of_text:
            return generate(model, self.prompt, allowed)
        return look_ahead(model, self.prompt, allowed)


def _has_runaway_favourite(outlook: Outlook) -> bool:
    distribution = outlook.distribution
    return distribution.temperature > 0 and float(distribution.final[0]) > RUNAWAY_SHARE


def _is_greedy(run: Generation) -> bool:
    return run.text == generate(run.model, run.prompt, greedy(run.settings)).text


CHALLENGES = (
    Challenge(
        "favourite",
        start=TABLE_SETTINGS,
        free=("temperature",),
        met=_has_runaway_favourite,
        of_text=False,
    ),
    Challenge(
        "four-tokens",
        start=TABLE_SETTINGS,
        free=("top_p",),
        met=lambda outlook: outlook.distribution.kept == 4,
        of_text=False,
    ),
    Challenge(
        "length",
        start=Settings(seed=42),
        free=("max_tokens", "stop"),
        met=lambda run: run.finish_reason == "length",
    ),
    Challenge(
        "stop",
        start=Settings(temperature=0, seed=42),
        free=("max_tokens", "stop"),
        met=lambda run: run.finish_reason == "stop",
    ),
    Challenge(
        "break-loop",
        start=Settings(temperature=0, seed=42, stop=()),
        free=("frequency_penalty", "presence_penalty", "context"),
        met=lambda run: not enters_a_loop(run),
        about_faults=True,
    ),
    Challenge(
        "hot-greedy",
        start=Settings(temperature=2, seed=42),
        free=("top_k", "top_p", "min_p"),
        met=_is_greedy,
    ),
    Challenge(
        "invent",
        start=Settings(temperature=0.5, seed=1, stop=()),
        free=("temperature", "top_p"),
        met=lambda run: len(invented_words(run)) >= 6,
        about_faults=True,
    ),
    Challenge(
        "sober",
        start=Settings(temperature=1.5, top_p=1, seed=42, stop=()),
        free=("context", "top_k", "top_p", "min_p"),
        met=lambda run: not invented_words(run) and not enters_a_loop(run),
        about_faults=True,
    ),
)
