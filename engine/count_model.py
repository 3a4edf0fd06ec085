"""The lesson's model: a token is a character, and a logit is the log of a count."""

import re
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import cast

from corpus.counts import Counts
from corpus.text import plain_forms
from engine.distribution import Candidates
from engine.model import Capabilities, Model, Prediction
from engine.settings import Range, SettingError
from engine.transitions import BYTES_AN_ENTRY, Transitions

_LINE_BREAK = re.compile(r"\r\n|[^\S ]")
_BYTES_OF_PREDICTIONS = 4_000_000
_BYTES_A_PREDICTION, _BYTES_A_CANDIDATE = 800, 24
_BYTES_OF_TABLES = 11_000_000
# The largest alphabet that gets a table, as each step reads a whole row per run.
_WIDEST_TABLE = 256


class CountModel(Model):
    """Predicts from a counted corpus. Its state is the last `context` characters of the text."""

    def __init__(self, name: str, counts: Counts) -> None:
        self.name = name
        self.counts = counts
        self.fingerprint = f"{counts.text_sha256[:16]}-{counts.max_context}"
        self.pieces: Sequence[bytes] = [character.encode() for character in counts.alphabet]
        self.end_tokens = frozenset[int]()
        self.capabilities = Capabilities(max_context=counts.max_context, knows_words=True)
        self._tables: dict[int, Transitions] = {}
        self._tabled_contexts, table_bytes = _tables_that_fit(counts)
        self.most_bytes = counts.most_bytes + _BYTES_OF_PREDICTIONS + table_bytes
        self._predictions: dict[str, Prediction] = {}
        self._predicted_bytes = 0

    def __repr__(self) -> str:
        return f"<CountModel {self.name!r}, contexts up to {self.counts.max_context}>"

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
        ending = cast(str, state)
        prediction = self._predictions.get(ending)
        if prediction is None:
            if self._predicted_bytes > _BYTES_OF_PREDICTIONS:
                self._predictions, self._predicted_bytes = {}, 0
            prediction = self._predictions[ending] = _back_off(self.counts, ending)
            width = len(prediction.candidates.logits)
            self._predicted_bytes += _BYTES_A_PREDICTION + _BYTES_A_CANDIDATE * width
        return prediction

    def transitions(self, context: int) -> Transitions | None:
        if context in self._tabled_contexts and context not in self._tables:
            self._tables[context] = Transitions(self.counts, context)
        return self._tables.get(context)


def _tables_that_fit(counts: Counts) -> tuple[range, int]:
    """The context lengths that get a table, and the bytes of those tables together."""
    if len(counts.alphabet) > _WIDEST_TABLE:
        return range(0), 0
    sizes = accumulate(BYTES_AN_ENTRY * len(level.tokens) for level in counts.levels)
    totals = [total for total in accumulate(sizes) if total <= _BYTES_OF_TABLES]
    return range(len(totals)), totals[-1]


def _back_off(counts: Counts, ending: str) -> Prediction:
    context = ending
    while (followers := counts.followers(context)) is None:
        context = context[1:]
    tokens, seen = followers
    return Prediction(Candidates.from_counts(seen, tokens), ending, context)
