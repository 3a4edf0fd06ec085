"""The lesson's model: a token is a character, and a logit is the log of a count."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from corpus.counts import Counts
from corpus.text import plain_forms
from engine.model import Capabilities, Prediction
from engine.sampler import Candidates
from engine.settings import Range, SettingError

_LINE_BREAK = re.compile(r"\r\n|[^\S ]")
_BYTES_OF_PREDICTIONS = 4_000_000
_BYTES_A_PREDICTION, _BYTES_A_CANDIDATE = 800, 24


class CountModel:
    """Its state is the last `context` characters of the text."""

    def __init__(self, name: str, counts: Counts) -> None:
        self.name = name
        self.counts = counts
        self.fingerprint = f"{counts.text_sha256[:16]}-{counts.max_context}"
        self.pieces: Sequence[bytes] = [character.encode() for character in counts.alphabet]
        self.end_tokens = frozenset[int]()
        self.capabilities = Capabilities(max_context=counts.max_context, knows_words=True)
        self.max_context: int | None = counts.max_context
        self.most_bytes = counts.most_bytes + _BYTES_OF_PREDICTIONS
        largest = _BYTES_A_PREDICTION + _BYTES_A_CANDIDATE * len(counts.alphabet)
        # A bound method would tie the model to itself, and delay its release.
        self._predict = lru_cache(_BYTES_OF_PREDICTIONS // largest)(partial(_back_off, counts))

    def normalise(self, prompt: str) -> str:
        return _LINE_BREAK.sub(" ", plain_forms(prompt))

    def unknown_characters(self, prompt: str) -> str:
        return "".join(c for c in dict.fromkeys(prompt) if c not in self.counts.token_ids)

    def knows_word(self, word: str) -> bool:
        return word.lower() in self.counts.word_frequencies

    def begin(self, prompt: str, context: int) -> str:
        if context > self.counts.max_context:
            allowed = Range(0, self.counts.max_context, whole=True)
            raise SettingError("context", "range", context, allowed)
        return prompt[-context:] if context else ""

    def advance(self, state: Hashable, token: int, context: int) -> str:
        return f"{state}{self.counts.alphabet[token]}"[-context:] if context else ""

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        return self._predict(state)


def _back_off(counts: Counts, ending: str) -> Prediction:
    context = ending
    while (followers := counts.followers(context)) is None:
        context = context[1:]
    tokens, seen = followers
    return Prediction(Candidates.from_counts(seen, tokens), ending, context)
