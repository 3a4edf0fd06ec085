"""Recipes and runs: the data stored behind a lab card, which its buttons refer to by id."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from engine import Generation, Model, Settings, generate, greedy
from engine.loading import DEFAULT_MODEL
from engine.settings import acting_on

_LIGHT_TOKENS = 200
_HAND_WRITTEN_KEPT = 2


@dataclass(frozen=True)
class Recipe:
    """A prompt, settings and a model: all that it takes to generate a text."""

    prompt: str
    settings: Settings
    model: str = DEFAULT_MODEL
    fingerprint: str = ""
    # The texts that the learner decoded by hand before reaching this recipe, latest first. They are
    # carried along so that changing a setting does not lose them. Only their author can load them.
    hand_written: "tuple[TextRun, ...]" = ()

    @classmethod
    def of(cls, recipe: "Recipe", **results: Any) -> Self:
        inputs = recipe.prompt, recipe.settings, recipe.model, recipe.fingerprint
        return cls(*inputs, recipe.hand_written, **results)

    def changed(self, prompt: str | None = None, /, **settings: Any) -> "Recipe":
        prompt = self.prompt if prompt is None else prompt
        return replace(self.inputs(), prompt=prompt, settings=replace(self.settings, **settings))

    def inputs(self) -> "Recipe":
        """The recipe alone, without the tokens or the paths that were generated from it."""
        return Recipe.of(self)

    def on(self, model: Model) -> Self:
        return replace(self, model=model.name, fingerprint=model.fingerprint)

    def is_heavy(self, texts: int = 1) -> bool:
        """Whether generating `texts` texts from this recipe is a job for the heavy worker."""
        return texts * (self.settings.beams or 1) * self.settings.max_tokens > _LIGHT_TOKENS

    def generate(self, model: Model) -> Generation:
        """The recipe's text. Where a subclass has stored tokens, they replace the draws."""
        return generate(model, self.prompt, self.settings)

    def starts_like(self, other: "Recipe") -> bool:
        """Whether the two recipes differ at most in where their text ends."""
        endings = {name: getattr(self.settings, name) for name in acting_on("ending")}
        return (self.prompt, self.fingerprint, self.settings) == (
            other.prompt,
            other.fingerprint,
            replace(other.settings, **endings),
        )

    def resumed(self) -> "TextRun":
        """The run to start from: the tokens of a matching hand-written text, or else no tokens."""
        for own in self.hand_written:
            if not isinstance(own, UnfinishedText) and own.starts_like(self):
                return TextRun.of(self, tokens=own.tokens, picked=own.picked)
        return TextRun.of(self)


@dataclass(frozen=True)
class TextRun(Recipe):
    """A recipe with the tokens that it gave, so that its text need not be generated again."""

    tokens: tuple[int, ...] = ()
    greedy_tokens: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()  # the positions where the learner overrode the seed's token

    def inputs(self) -> Recipe:
        return replace(Recipe.of(self), hand_written=self.texts_to_keep())

    def without_picks(self) -> Recipe:
        """The recipe for the text that the seed alone gives."""
        return self.inputs() if self.picked else self

    def generate(self, model: Model) -> Generation:
        return generate(model, self.prompt, self.settings, prefix=self.tokens)

    def generate_greedy(self, model: Model) -> Generation:
        return generate(model, self.prompt, greedy(self.settings), prefix=self.greedy_tokens)

    def texts_to_keep(self) -> "tuple[TextRun, ...]":
        """The hand-written texts that the next run inherits, including this run if it is new."""
        finished = [it for it in self.hand_written if not isinstance(it, UnfinishedText)]
        if not self.picked or any(map(self._is_part_of, finished)):
            return self.hand_written
        others = [it for it in self.hand_written if not it._is_part_of(self)]
        return (replace(self, hand_written=()), *others)[:_HAND_WRITTEN_KEPT]

    def other_hand_written(self) -> "TextRun | None":
        """The latest hand-written text that is not the one on this run's card."""
        for own in self.hand_written:
            if not (own._is_part_of(self) or self._is_part_of(own)):
                return own
        return None

    def switched_to(self, own: "TextRun") -> "TextRun":
        """Make the hand-written text `own` the current run, keeping this one if hand-written."""
        others = [it for it in self.texts_to_keep() if not it._is_part_of(own)]
        return replace(own, hand_written=tuple(others))

    def _is_part_of(self, other: "TextRun") -> bool:
        """Whether `other` is this text, longer or shorter, with at least the same picks."""
        same_tokens = all(a == b for a, b in zip(self.tokens, other.tokens, strict=False))
        return same_tokens and set(self.picked) <= set(other.picked) and self.starts_like(other)


@dataclass(frozen=True)
class UnfinishedText(TextRun):
    """A text that the learner is decoding by hand."""

    origin: int = 0  # the id of the run whose card the decoder was opened from


@dataclass(frozen=True)
class BeamRun(Recipe):
    # The tokens and the log probability of each beam, best first, then those of the greedy text.
    paths: tuple[tuple[Sequence[int], float], ...] = ()

    def generate(self, model: Model, path: int = 0) -> Generation:
        return generate(model, self.prompt, self.settings, prefix=self.paths[path][0])


@dataclass(frozen=True)
class Table(Recipe):
    """The recipe for one distribution. With `made_up`, those logits replace a model's."""

    made_up: dict[str, float] | None = None
    written: tuple[int, ...] = ()  # the tokens already generated, which the penalties count
    show_logits: bool = False
    focus: int = 0  # the rank of the token to highlight

    def inputs(self) -> Recipe:
        return self


@dataclass(frozen=True)
class Draft:
    """A recipe with the typed values that were refused, kept to fill the form again."""

    recipe: Recipe
    refused: dict[str, str] = field(default_factory=dict)
    edited_message: int | None = None  # the public card to update once the values are corrected
