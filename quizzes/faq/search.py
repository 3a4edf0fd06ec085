"""Finding the answer to a question, from examples of how each one is asked.

A classifier ranks the answers. It is confident when the question is on a topic that has answers,
and one of them stands out. The weights and thresholds suit the shipped phrasings, on which they
were cross-validated; `python -m benchmarks ask` shows what a change does.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.sampler import softmax
from quizzes.faq.balancing import ENOUGH_EXAMPLES, Example, balanced
from quizzes.faq.classifier import fit
from quizzes.faq.features import Vocabulary
from quizzes.faq.spelling import Speller, sentences_of, words_of
from quizzes.faq.topic import Topic

_CLOSE_MATCH = 3  # a preferred answer wins unless another scores this many times more
_USUAL_WORDS = 9
_LONG_MESSAGE_WORDS = 20
_WORDS_AT_EACH_END = 50  # all that is ranked of a message that stays long without its small talk

# What confidence takes.
_LEAD = 0.25  # of the first score over the second
_RELEVANCE = 1.7
_RELEVANCE_WITH_FEW_EXAMPLES = -1  # since they cannot hold all of a question's words


class Ranking(NamedTuple):
    confident: bool  # that the first answer is the right one
    ids: tuple[str, ...]  # every answer, best first
    scores: tuple[float, ...]  # in the same order; they add up to 1


class Index:
    """The search over some answers. Once built it never changes, so threads can share it.

    `examples` holds the phrasings of each answer, by its id. Two or three are enough beside the
    shipped ones, and they overrule the `off_topic` examples that resemble them.
    """

    def __init__(self, examples: Mapping[str, Sequence[str]], off_topic: Sequence[str]) -> None:
        self._ids = tuple(examples)
        groups = [list(filter(None, map(words_of, it))) for it in (*examples.values(), off_topic)]
        self._vocabulary = Vocabulary(list(chain(*groups)))
        vectors = iter(self._vocabulary.examples)
        *answers, others = [[Example(words, next(vectors)) for words in it] for it in groups]
        self._has_few_examples = [len(answer) < ENOUGH_EXAMPLES for answer in answers]
        answers, others = balanced(answers, others, self._vocabulary)

        classes = [[example.vector for example in group] for group in (*answers, others)]
        self._weights = fit(classes, len(self._vocabulary))
        answered = [example.words for example in chain(*answers)]
        self._topic = Topic(answered, [example.words for example in others])
        self._speller = Speller(chain(*chain(*groups)), Counter(chain(*answered)))

    def search(self, question: str, prefer: Collection[str] = ()) -> Ranking:
        """Rank the answers to a whole or half-typed question. `prefer` wins close matches."""
        if not self._ids:
            return Ranking(False, (), ())
        preferred = np.array([it in prefer for it in self._ids])
        words = self._words(question)
        ranking = self._ranking(words, preferred)
        may_be_half_typed = (
            0 < len(words) <= _LONG_MESSAGE_WORDS and question.rstrip()[-1].isalpha()
        )
        if ranking.confident or not may_be_half_typed:
            return ranking
        # Guessing the end of a word may order the suggestions, but is no ground for confidence.
        completed = [*words, *self._speller.completions(words[-1])]
        return self._ranking(completed, preferred)._replace(confident=False)

    def _words(self, question: str) -> list[str]:
        sentences = [list(map(self._speller.mended, words)) for words in sentences_of(question)]
        if sum(map(len, sentences)) > _LONG_MESSAGE_WORDS:
            sentences = self._topic.to_the_point(sentences)
        words = list(chain(*sentences))
        del words[_WORDS_AT_EACH_END:-_WORDS_AT_EACH_END]
        return words

    def _ranking(self, words: Sequence[str], preferred: NDArray[np.bool]) -> Ranking:
        columns, values = self._vocabulary.vector(words)
        logits = values @ self._weights[columns]
        scores = _favouring(preferred, softmax(logits[:-1] * _length(words) ** 0.3))
        order = np.argsort(-scores, kind="stable")
        ranked = scores[order].tolist()
        needed = _RELEVANCE_WITH_FEW_EXAMPLES if self._has_few_examples[order[0]] else _RELEVANCE
        confident = (
            bool(words)
            and ranked[0] - sum(ranked[1:2]) >= _LEAD
            and self._relevance(words, logits) >= needed
        )
        return Ranking(confident, tuple(self._ids[place] for place in order), tuple(ranked))

    def _relevance(self, words: Sequence[str], logits: NDArray[np.float32]) -> float:
        """The evidence that some answer fits. The last logit is that of being off topic."""
        return (
            float(logits[:-1].max() - 0.5 * logits[-1])
            + 0.65 * self._topic.leaning(words)
            - 11 * self._topic.unknown_share(words)
            + 2.9 * log(_length(words))
        )


def _favouring(preferred: NDArray[np.bool], scores: NDArray[np.float64]) -> NDArray[np.float64]:
    if scores[preferred].max(initial=0) * _CLOSE_MATCH < scores.max():
        return scores
    # Twice what a tie takes, so that the winner has a lead.
    raised = np.where(preferred, 2 * _CLOSE_MATCH * scores, scores)
    return raised / float(raised.sum())


def _length(words: Sequence[str]) -> float:
    """Relative to a usual question. It makes up for filler, which dilutes a long one's logits."""
    return min(len(words) / _USUAL_WORDS, 2)
