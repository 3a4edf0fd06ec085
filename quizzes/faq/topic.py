"""Telling, from its words alone, whether a question is on a topic that has answers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log, sqrt

from quizzes.faq.spelling import stem
from quizzes.faq.synonyms import meaning_of

_SMALL_TALK = 0.3  # as a share of the best sentence's leaning


class Topic:
    """Naive Bayes on the stems of questions that have an answer, and of others."""

    def __init__(self, answered: Iterable[Sequence[str]], others: Iterable[Sequence[str]]) -> None:
        on, off = _uses(answered), _uses(others)
        scale = (on.total() + 1) / (off.total() + 1)
        self._log_odds = {it: log((on[it] + 0.5) / (off[it] * scale + 0.5)) for it in on | off}

    def leaning(self, words: Sequence[str]) -> float:
        """Above 0 when the words are more usual on the topic than off it."""
        total = sum(self._log_odds.get(stem(word), 0) for word in dict.fromkeys(words))
        return total / sqrt(len(words))

    def to_the_point(self, sentences: list[list[str]]) -> list[list[str]]:
        """A message without its small talk, or all of it if nothing is on the topic."""
        leanings = list(map(self.leaning, sentences))
        bar = _SMALL_TALK * max(leanings)
        kept = [it for it, leaning in zip(sentences, leanings, strict=True) if leaning > bar]
        return kept or sentences

    def unknown_share(self, words: Sequence[str]) -> float:
        unseen = (word for word in words if word.isalpha() and stem(word) not in self._log_odds)
        return sum(meaning_of(word) is None for word in unseen) / len(words)


def _uses(questions: Iterable[Sequence[str]]) -> Counter[str]:
    return Counter(it for words in questions for it in set(map(stem, words)))
