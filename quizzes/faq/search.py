"""Ranking the shipped replies to a question, and judging whether the first one answers it.

Each reply is known by its examples: its phrasings, its titles and its texts. A few measures of how
well a question matches them are added up, with weights that a logistic regression gave on
model-labelled messages. `python -m benchmarks ask` shows what a change does.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import exp, log
from typing import NamedTuple

import numpy as np

from engine.sampler import softmax
from quizzes.faq.features import WEIGHTS, senses_of, terms_of
from quizzes.faq.index import Index, Scores
from quizzes.faq.replies import off_topic_examples, shipped_replies
from quizzes.faq.spelling import Speller, sentences_of, words_of
from quizzes.faq.topic import Topic

_LONG_MESSAGE_WORDS = 20
_WORDS_AT_EACH_END = 30  # all that is ranked of a message that stays long without its small talk
_KEY_WORD_SHARE = 0.3  # of a reply's examples

RANKING = {
    "likeness": 26,
    "nearest": 7.4,
    "key_words_missing": -0.4,
    "word_odds": 0.6,
    "provider": 2.9,
    "topic_likeness": 11.4,
    "short_and_general": 4.6,
}
CERTAINTY = {
    "bias": -4.9,
    "likeness": 15.4,
    "lead": 2.8,
    "off_topic": -4.7,
    "key_words_missing": -0.4,
    "topic_likeness": -6.3,
    "nearest": 4.2,
    "length": 1.15,
}


class Question(NamedTuple):
    words: list[str]  # mended, and without small talk
    terms: list[str]


class Ranking(NamedTuple):
    order: list[int]  # the replies' places in `shipped_replies`, best first
    scores: Scores  # by place; they add up to 1
    certainty: float  # the estimated chance that the first reply answers the question
    nearest: float  # the question's cosine with the first reply's nearest example


class Search:
    """Once built it never changes, so threads can share it."""

    def __init__(self) -> None:
        self.replies = replies = shipped_replies()
        texts = [*(it.answer.examples for it in replies), off_topic_examples()]
        words = [list(map(words_of, group)) for group in texts]
        self.index = Index([list(map(terms_of, *it)) for it in zip(texts, words, strict=True)])
        answered = list(chain(*words[:-1]))
        self._topic = Topic(answered, words[-1])
        self._speller = Speller(chain(*answered, *words[-1]), Counter(chain(*answered)))

        self._topic_of = np.unique([it.topic for it in replies], return_inverse=True)[1]
        self._sizes = np.array([len(group) for group in texts[:-1]])
        self._is_general = np.array([it.answer.id == it.topic for it in replies])
        self._key_words = self._find_key_words(words[:-1])

    def read(self, text: str, *, half_typed: bool = False) -> Question:
        sentences = [list(map(self._speller.mended, words)) for words in sentences_of(text)]
        if sum(map(len, sentences)) > _LONG_MESSAGE_WORDS:
            sentences = self._topic.to_the_point(sentences)
        words = list(chain(*sentences))
        del words[_WORDS_AT_EACH_END:-_WORDS_AT_EACH_END]
        if half_typed and words and text[-1].isalpha():
            words += self._speller.completions(words[-1])
        return Question(words, terms_of(text, words))

    def rank(self, question: Question, providers: frozenset[str]) -> Ranking:
        """`providers` are those that the question names. Replies on any other come last."""
        measures = self.measure(question, providers)
        totals = sum(weight * measures[name] for name, weight in RANKING.items())
        totals = totals - 1000 * measures["other_provider"]
        order, scores = np.argsort(-totals, kind="stable").tolist(), softmax(totals)
        first = {name: values[order[0]] for name, values in measures.items()}
        first |= {"bias": 1, "lead": scores[order[0]]}
        odds = exp(sum(weight * first[name] for name, weight in CERTAINTY.items()))
        return Ranking(order, scores, odds / (1 + odds) if question.words else 0, first["nearest"])

    def measure(self, question: Question, providers: frozenset[str]) -> dict[str, Scores]:
        """Each measure has a value for each reply."""
        query, count = self.index.query(question.terms), len(self.replies)
        likeness, nearest = self.index.likeness(query), self.index.nearest_example(query)
        telling = [it for it in dict.fromkeys(question.words) if not it[0].isdigit()] or [""]
        senses = {sense for word in question.words for sense in senses_of(word)}
        on_one = np.array([len(it.providers) == 1 for it in self.replies])
        named = np.array([not providers.isdisjoint(it.providers) for it in self.replies])
        return {
            "likeness": likeness[:count],
            "nearest": nearest[:count],
            "topic_likeness": self._by_topic(likeness[:count] ** 4) ** 0.25,
            "word_odds": sum(map(self._log_odds, telling)) / len(telling) ** 0.5,
            "key_words_missing": sum(v for k, v in self._key_words.items() if k not in senses),
            "short_and_general": self._is_general / len(telling),
            "provider": on_one & named,
            "other_provider": on_one & ~named,
            "off_topic": np.full(count, nearest[count]),
            "length": np.full(count, log(max(1, len(question.words)))),
        }

    def _log_odds(self, word: str) -> Scores:
        """How much likelier the word is under each reply, and its topic, than under any."""
        own, *synonyms = (self.index.uses(it)[:-1] for it in senses_of(word))
        uses = np.max([own, *(it / 2 for it in synonyms)], axis=0)
        anywhere = uses.sum() / self._sizes.sum()
        in_topic = self._by_topic(uses) / self._by_topic(self._sizes)
        share: Scores = 0.6 * uses / self._sizes + 0.25 * in_topic + 0.15 * anywhere
        return np.log(share + 1e-4) - log(anywhere + 1e-4)

    def _by_topic(self, values: Scores) -> Scores:
        """For each reply, the total over its topic."""
        return np.bincount(self._topic_of, values).astype(np.float64)[self._topic_of]

    def _find_key_words(self, groups: Sequence[Sequence[list[str]]]) -> dict[str, Scores]:
        """The senses that many of a reply's examples have, with what they weigh for each reply."""
        found = {}
        for sense in {senses_of(word)[-1] for word in set(chain(*chain(*groups)))}:
            shares = self.index.uses(sense)[:-1] / self._sizes
            if shares.max() >= _KEY_WORD_SHARE:
                rarity = self.index.weight(sense) / WEIGHTS[sense[0]]
                found[sense] = np.where(shares >= _KEY_WORD_SHARE, rarity * shares**2, 0)
        return found


@cache
def shipped_search() -> Search:
    return Search()
