"""What the search compares in two texts.

A feature is a string whose first character tells its kind.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.settings import RANGES
from quizzes.faq.settings_in_question import every_setting_in
from quizzes.faq.spelling import stem
from quizzes.faq.synonyms import meaning_of

# The kinds of feature. Pieces of words survive misspelling, meanings join synonyms, pairs of stems
# keep some word order, and a setting's kind of value tells « T = 0 » from « T = 2 ».
WORD, PIECE, STEM, MEANING, PAIR, VALUE = "wpsm+="
WEIGHTS = {WORD: 0.5, PIECE: 0.7, STEM: 1.0, MEANING: 1.4, PAIR: 1.0, VALUE: 2.0}
_PIECE_LENGTH = 4
_MAY_HOLD_A_VALUE = re.compile(r"\d|z[eé]ro|null", re.IGNORECASE)


def terms_of(text: str, words: Sequence[str]) -> list[str]:
    """The words of a text, then its features that belong to no single word."""
    pairs = [f"{PAIR}{left} {right}" for left, right in pairwise(map(stem, words))]
    settings = every_setting_in(text) if _MAY_HOLD_A_VALUE.search(text) else ()
    return [*words, *pairs, *(f"{VALUE}{name} {_kind_of(name, it)}" for name, it in settings)]


def features_of(term: str) -> list[str]:
    if term[0] in (PAIR, VALUE):
        return [term]
    padded = f" {term} "
    starts = range(max(1, len(padded) - _PIECE_LENGTH + 1))
    pieces = [PIECE + padded[at : at + _PIECE_LENGTH] for at in starts]
    return [WORD + term, *pieces, *senses_of(term)]


def senses_of(word: str) -> list[str]:
    """The word's stem and its group of synonyms, as features."""
    meaning = meaning_of(word)
    return [STEM + stem(word), *([MEANING + meaning] if meaning else [])]


def _kind_of(name: str, value: float) -> str:
    if value < 0 or value > RANGES[name].high:
        return "negative" if value < 0 else "too high"
    if value in (0, 1):
        return f"{value:g}"
    return "low" if value < 0.5 else "middling" if value < 1 else "high"
