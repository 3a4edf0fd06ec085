"""Finding an author's own answer.

These have an index of their own, beside the shipped one. So an own answer changes nothing for
the questions that it does not win, and two or three phrasings are enough.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from quizzes.faq.answers import Answer
from quizzes.faq.features import senses_of, terms_of
from quizzes.faq.index import Index
from quizzes.faq.search import Question, Search
from quizzes.faq.spelling import words_of

_SURE, _WORTH_OFFERING = 0.5, 0.3
_HERE = 0.3  # what an answer gains in its own lesson's channel


class OwnMatch(NamedTuple):
    id: str
    nearest: float  # the question's cosine with the answer's nearest example
    is_sure: bool


class OwnSearch:
    def __init__(self, answers: Sequence[Answer], shipped: Search) -> None:
        self._ids = [answer.id for answer in answers]
        groups = [[terms_of(it, words_of(it)) for it in answer.examples] for answer in answers]
        self._index = Index(groups, weighed_by=shipped.index)

    def matches(self, question: Question, here: Collection[str]) -> list[OwnMatch]:
        """The answers that come close, best first. Those whose ids are `here` win a close match."""
        if not (self._ids and question.words):
            return []
        nearest = self._index.nearest_example(self._index.query(question.terms))
        weights, known = self._weigh(question.words)
        coverage = weights @ known / weights.sum()
        fit = np.sqrt(nearest * coverage)
        nearest = nearest + _HERE * np.array([it in here for it in self._ids])
        return [
            OwnMatch(self._ids[place], float(nearest[place]), bool(fit[place] >= _SURE))
            for place in np.argsort(-nearest * coverage, kind="stable")
            if fit[place] >= _WORTH_OFFERING
        ]

    def _weigh(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        senses = list(map(senses_of, dict.fromkeys(words)))
        weights = np.array([self._index.weight(it[0]) ** 3 for it in senses])
        known = np.array([sum(map(self._index.uses, it)) > 0 for it in senses])
        return weights, known
