"""When a text ends, and what is returned of it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from corpus.text import plain_forms
from engine.model import Model, utf8, write

FinishReason = Literal["stop", "length"]
Cause = Literal["limit", "stop_sequence", "end_token"]


class Ending(NamedTuple):
    text: str
    finish_reason: FinishReason
    stop_sequence: str | None = None

    @property
    def cause(self) -> Cause:
        """Why the text ended. `finish_reason` is "stop" for a stop sequence or an end token."""
        if self.finish_reason == "length":
            return "limit"
        return "end_token" if self.stop_sequence is None else "stop_sequence"


class Stopper:
    """Finds where a text ends. It works on bytes, since a subword can split a character."""

    def __init__(self, model: Model, stops: tuple[str, ...]) -> None:
        # Each sequence is also looked for in its plain form: phones type ’ where a corpus has '.
        forms = dict.fromkeys(form.encode() for s in stops for form in (s, plain_forms(s)))
        self._model = model
        self._reach = max(map(len, forms), default=1)  # the most tokens that a stop can span
        self._pattern = re.compile(b"(%b)" % (b"|".join(map(re.escape, forms)) or b"(?!)"))
        # For each token, whether it could end a text: it is an end token, or it holds the last
        # byte of a stop sequence. No search is needed after any other.
        self.triggers = np.zeros(len(model.pieces), bool)
        for form in forms:
            self.triggers |= [form[-1] in piece for piece in model.pieces]
        self.triggers[list(model.end_tokens)] = True

    def stop(self, tokens: Sequence[int]) -> Ending | None:
        """The text's `Ending` if its last token stops it, or else None."""
        if not self.triggers[tokens[-1]]:
            return None
        if tokens[-1] in self._model.end_tokens:
            return Ending(write(self._model, tokens[:-1]), "stop")
        if not self._pattern.search(utf8(self._model, tokens[-self._reach :])):
            return None
        before, found, _ = self._pattern.split(utf8(self._model, tokens), maxsplit=1)
        return Ending(before.decode(errors="ignore"), "stop", found.decode())
