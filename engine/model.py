"""What the engine asks of a model: logits, and how its tokens are spelt."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from engine.sampler import Candidates, Ints
from engine.transitions import Transitions


class ModelError(ValueError):
    """A model that is absent or cannot do what was asked. The message names the fix."""


class Prediction(NamedTuple):
    candidates: Candidates
    # A count model reads `ending`, and backs off to `context` if it has never seen it.
    ending: str | None = None
    context: str | None = None


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a model can do and what it costs, so that no caller asks which kind it is."""

    max_context: int | None = None  # None if the context setting does not apply
    knows_words: bool = False  # whether it has a word list, which tells the invented ones
    keeps_final_space: bool = True  # of a prompt
    token_budget: int | None = None  # the tokens that one request may cost; None if they are cheap
    unfiltered: bool = False  # whether its text may be offensive
    only_prompts: tuple[str, ...] = ()  # if any, it knows the first token after these, and no more
    credit: str | None = None  # whose logits they are


class Model(Hashable, Protocol):
    """A state is whatever the model needs of the text so far. Equal states predict alike."""

    name: str
    fingerprint: str  # changes whenever the same settings could give another text
    pieces: Sequence[bytes]  # each token's UTF-8; a subword can hold part of a character
    end_tokens: frozenset[int]
    capabilities: Capabilities

    def normalise(self, prompt: str) -> str: ...

    def unknown_characters(self, prompt: str) -> str: ...

    def knows_word(self, word: str) -> bool: ...

    def begin(self, prompt: str, context: int) -> Hashable: ...

    def advance(self, state: Hashable, token: int, context: int) -> Hashable: ...

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        """The next token's logits. Without `exact`, they may come quicker and round differently."""

    def transitions(self, context: int) -> Transitions | None:
        """Every prediction at once, if there are few enough."""


def spell(model: Model, token: int) -> str:
    """A token on its own. Bytes that are only part of a character read `\\xc3`."""
    return model.pieces[token].decode(errors="backslashreplace")


def write(model: Model, tokens: Sequence[int]) -> str:
    """The whole characters that these tokens make."""
    return utf8(model, tokens).decode(errors="ignore")


def write_each(model: Model, rows: Ints) -> list[str]:
    """`write`, for each row of tokens."""
    pieces = np.array(model.pieces, dtype=object)[rows].tolist()
    return [b"".join(row).decode(errors="ignore") for row in pieces]


def utf8(model: Model, tokens: Sequence[int]) -> bytes:
    pieces = model.pieces
    return b"".join([pieces[token] for token in tokens])
