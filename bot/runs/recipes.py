"""What stands behind a lab card. Its buttons refer to one of these by id."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from engine import Generation, Model, Settings, generate, greedy
from engine.loading import DEFAULT_MODEL
from engine.settings import acting_on

_LIGHT_TOKENS = 200


@dataclass(frozen=True)
class Recipe:
    """A prompt, settings and a model: a run still to be made."""

    prompt: str
    settings: Settings
    model: str = DEFAULT_MODEL
    fingerprint: str = ""
    # The learner's own text that this recipe comes from, kept so that no change loses it.
    hand_written: "TextRun | None" = None

    @classmethod
    def of(cls, recipe: "Recipe", **results: Any) -> Self:
        inputs = recipe.prompt, recipe.settings, recipe.model, recipe.fingerprint
        return cls(*inputs, recipe.hand_written, **results)

    def changed(self, prompt: str | None = None, /, **settings: Any) -> "Recipe":
        prompt = self.prompt if prompt is None else prompt
        return replace(self.inputs(), prompt=prompt, settings=replace(self.settings, **settings))

    def inputs(self) -> "Recipe":
        """Without what was made from them."""
        return Recipe.of(self)

    def on(self, model: Model) -> Self:
        return replace(self, model=model.name, fingerprint=model.fingerprint)

    def is_heavy(self, texts: int = 1) -> bool:
        """Whether writing it, `texts` times over, could hold up other people's cards."""
        return texts * (self.settings.beams or 1) * self.settings.max_tokens > _LIGHT_TOKENS

    def replay(self, model: Model) -> Generation:
        return generate(model, self.prompt, self.settings)

    def resumed(self) -> "TextRun | None":
        """The hand-written text, if nothing differs from it but where it ends."""
        own = self.hand_written
        if own is None or (own.prompt, own.model) != (self.prompt, self.model):
            return None
        endings = {name: getattr(self.settings, name) for name in acting_on("ending")}
        if replace(own.settings, **endings) != self.settings or own.fingerprint != self.fingerprint:
            return None
        return TextRun.of(self, tokens=own.tokens, picked=own.picked)


@dataclass(frozen=True)
class TextRun(Recipe):
    """A text as it was written, so that looking at it again asks nothing of its model."""

    tokens: tuple[int, ...] = ()
    greedy_tokens: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()  # where the learner wrote another token than the seed gives

    def inputs(self) -> Recipe:
        own = self.hand_written or (self if self.picked else None)
        return replace(Recipe.of(self), hand_written=own)

    def without_picks(self) -> Recipe:
        """What the settings alone give."""
        return self.inputs() if self.picked else self

    def replay(self, model: Model) -> Generation:
        return generate(model, self.prompt, self.settings, prefix=self.tokens)

    def replay_greedy(self, model: Model) -> Generation:
        return generate(model, self.prompt, greedy(self.settings), prefix=self.greedy_tokens)


@dataclass(frozen=True)
class UnfinishedText(TextRun):
    """A text that the learner is decoding by hand."""

    origin: int = 0  # the run that it started from


@dataclass(frozen=True)
class BeamRun(Recipe):
    paths: tuple[tuple[Sequence[int], float], ...] = ()  # the beams, then greedy, with log p

    def replay(self, model: Model, path: int = 0) -> Generation:
        return generate(model, self.prompt, self.settings, prefix=self.paths[path][0])


@dataclass(frozen=True)
class Table(Recipe):
    """One distribution. A question may bring its own logits, in place of a model's."""

    made_up: dict[str, float] | None = None
    written: tuple[int, ...] = ()  # the tokens that its penalties count
    show_logits: bool = False
    focus: int = 0  # the rank of the token that the question was about

    def inputs(self) -> Recipe:
        return self


@dataclass(frozen=True)
class Draft:
    """What was typed: the values that were taken, and those still to be corrected."""

    recipe: Recipe
    refused: dict[str, str] = field(default_factory=dict)
    edited_message: int | None = None  # the public card to update, once it is corrected
