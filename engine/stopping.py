"""When a text ends, and what is returned of it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from corpus.text import plain_forms
from engine.model import Model

FinishReason = Literal["stop", "length"]


class Ending(NamedTuple):
    text: str
    finish_reason: FinishReason
    stop_sequence: str | None = None  # None with "stop" means the end token


class Stopper:
    """Works on bytes, since a subword can end in the middle of a character."""

    def __init__(self, model: Model, stops: tuple[str, ...]) -> None:
        # A phone types ’ where a corpus has '. A real LLM may write either.
        forms = dict.fromkeys(form.encode() for s in stops for form in (s, plain_forms(s)))
        self._end_tokens = model.end_tokens
        self._pattern = re.compile(b"|".join(map(re.escape, forms)) or rb"(?!)")
        last_bytes = {form[-1] for form in forms}
        # Only these tokens can end a text, so the loop need not search after the others.
        self.triggers = frozenset(
            token
            for token, piece in enumerate(model.pieces)
            if token in model.end_tokens or not last_bytes.isdisjoint(piece)
        )

    def stop(self, before: bytes, token: int, piece: bytes) -> Ending | None:
        """How the text ends if `token`, which follows `before`, ends it."""
        if token in self._end_tokens:
            return Ending(before.decode(errors="ignore"), "stop")
        written = before + piece
        found = self._pattern.search(written)
        if found is None:
            return None
        text = written[: found.start()].decode(errors="ignore")
        return Ending(text, "stop", found.group().decode())


stopper_for = lru_cache(maxsize=64)(Stopper)
