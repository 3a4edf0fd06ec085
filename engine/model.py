"""What the engine asks of a model: logits, and how its tokens are spelt."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engine.distribution import Candidates
from engine.transitions import Transitions


class ModelError(ValueError):
    """A model that is absent or cannot do what was asked. The message names the fix."""


class Prediction(NamedTuple):
    candidates: Candidates
    # For count models only. `ending` is the text's last characters, which the model looks up. If
    # the corpus has nothing after them, it backs off to fewer characters. `context` is those that
    # it used.
    ending: str | None = None
    context: str | None = None


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a model can do and what it costs, so that no caller asks which kind it is."""

    max_context: int | None = None  # None if the context setting does not apply
    knows_words: bool = False  # whether it has a word list, to recognise invented words
    keeps_final_space: bool = True  # whether it reads a space at the end of a prompt
    token_budget: int | None = None  # the tokens that one request may cost; None if they are cheap
    unfiltered: bool = False  # whether its text may be offensive
    only_prompts: tuple[str, ...] = ()  # the prompts that it is limited to; empty if it takes any
    example_prompt: str | None = None  # the prompt to show when none is given, among `only_prompts`
    writes_text: bool = True  # False if it knows only the first token after a prompt
    credit: str | None = None  # the source of recorded logits, and its licence


class Model(Protocol):
    """A source of logits. A subclass inherits the methods that have a body here.

    A *state* is what the model needs to remember of the text so far. Equal states give equal
    predictions.
    """

    name: str
    fingerprint: str  # changes whenever the same settings could give another text
    pieces: Sequence[bytes]  # each token's UTF-8; a subword can hold part of a character
    end_tokens: frozenset[int]
    capabilities: Capabilities

    def normalise(self, prompt: str) -> str:
        """The prompt as this model reads it."""
        return prompt

    def split(self, prompt: str) -> list[str]:
        """The prompt, cut into this model's tokens."""
        return list(self.normalise(prompt))

    def unknown_characters(self, prompt: str) -> str:
        return ""

    def knows_word(self, word: str) -> bool:
        return True

    def begin(self, prompt: str, context: int) -> Hashable:
        """The state after reading the prompt."""

    def advance(self, state: Hashable, token: int, context: int) -> Hashable:
        """The state after one more token."""

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        """The next token's logits. Without `exact`, they may come quicker and round differently."""

    def transitions(self, context: int) -> Transitions | None:
        """A table of the predictions for every state, if the model has few enough states."""
        return None


def spell(model: Model, token: int) -> str:
    r"""The text of one token. A byte that is only part of a character is escaped, as in `\xc3`."""
    return model.pieces[token].decode(errors="backslashreplace")


def write(model: Model, tokens: Sequence[int]) -> str:
    """The text of these tokens, leaving out any incomplete character."""
    return utf8(model, tokens).decode(errors="ignore")


def utf8(model: Model, tokens: Sequence[int]) -> bytes:
    pieces = model.pieces
    return b"".join([pieces[token] for token in tokens])
