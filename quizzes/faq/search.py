"""Ranking the shipped replies to a question, and judging whether the first one answers it.

Each reply is known by its examples: its phrasings, its titles and its texts. A few measures of how
well a question matches them are added up, with weights that a logistic regression gave on
model-labelled messages. `python -m benchmarks ask` shows what a change does.
"""

from functools import cache
from itertools import chain
from math import exp, log, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.distribution import softmax
from quizzes.faq import prebuilt
from quizzes.faq.features import STEM, WORD, senses_of, terms_of
from quizzes.faq.glossary import reply_that_defines
from quizzes.faq.index import Match, Scores
from quizzes.faq.names import without_other_tools
from quizzes.faq.replies import shipped_replies
from quizzes.faq.spelling import Speller, sentences_of, stem, words_of

_LONG_MESSAGE_WORDS = 20
_WORDS_AT_EACH_END = 25  # only the two ends of a very long message are ranked
_SMALL_TALK = 0.3  # a sentence is small talk under this share of the best sentence's `_leaning`
# More words dilute a match, and the certainty makes up for it. Under this many, they do not.
# A sentence with fewer is also too short to be taken for the whole question.
_SHORT_WORDS = 6
_SURE = 0.7  # the certainty from which the first reply is given as the answer
_DEFINITION_LEAD = 3  # enough for no other reply to be offered beside a definition
_VERBATIM = 0.9  # from this cosine with one of a reply's examples, the question is that example

# What each measure adds to a reply's total.
_RANKING = {
    "likeness": 8.89,
    "nearest": 7.92,
    "provider": 1.25,
    "topic_likeness": 8.42,
    "short_and_general": 6.89,
    "words_missing": -0.12,
    "subjects_missing": -2.25,
}
# What each measure adds to the log-odds that the first reply answers the question.
_CERTAINTY = {
    "bias": -8.72,
    "total": 0.361,
    "score": 2.65,
    "likeness": 8.23,
    "off_topic": -10.19,
    "coverage": 2.83,
    "length": 1.04,
}
# The lesson's terms. A reply is penalised if a term of the question is in under a tenth of its
# examples.
_SUBJECTS = (
    "température top-k top-p min-p seed max_tokens softmax logit glouton faisceau pénalité EOS API "
    "traîne renormaliser autorégressif"
)
_SUBJECT_SENSES = sorted({senses_of(word)[-1] for word in words_of(_SUBJECTS)})
_SUBJECT_SHARE = 0.1


class Question(NamedTuple):
    words: list[str]  # with typos corrected, and without small talk
    sentences: list[list[str]]  # the words of each sentence that is not small talk
    terms: list[str]
    definition: str | None  # the reply's id, if the question only asks what a term is


class Ranking(NamedTuple):
    order: list[int]  # indexes into `shipped_replies`, best first
    scores: Scores  # by index in `shipped_replies`; they add up to 1
    certainty: float  # the estimated chance that the first reply answers the question
    nearest: float  # the question's cosine with the first reply's nearest example

    @property
    def is_sure(self) -> bool:
        return self.certainty >= _SURE


class Search:
    """The search over the shipped replies. It never changes, so threads can share it."""

    def __init__(self) -> None:
        self.replies = shipped_replies()
        self.index, common_words = prebuilt.load()
        self._speller = Speller(common_words)
        self._place_of = {it.answer.id: place for place, it in enumerate(self.replies)}
        self._sizes = self.index.group_sizes[:-1]
        self._topic_of = np.unique([it.topic for it in self.replies], return_inverse=True)[1]
        self._is_general = np.array([it.answer.id == it.topic for it in self.replies])
        self._only_for = np.array(
            [min(it.providers) if len(it.providers) == 1 else "" for it in self.replies]
        )

    def read(self, text: str, *, half_typed: bool = False) -> Question:
        sentences = list(map(self._mended, sentences_of(without_other_tools(text))))
        if sum(map(len, sentences)) > _LONG_MESSAGE_WORDS:
            leanings = list(map(self._leaning, sentences))
            bar = _SMALL_TALK * max(leanings)
            sentences = [
                it
                for it, leaning in zip(sentences, leanings, strict=True)
                if leaning > bar or _names_a_subject(it)
            ] or sentences
        words = list(chain(*sentences))
        definition = reply_that_defines(words)
        del words[_WORDS_AT_EACH_END:-_WORDS_AT_EACH_END]
        if half_typed and words and text[-1].isalpha():
            words += self._speller.completions(words[-1])
        return Question(words, sentences, terms_of(text, words), definition)

    def rank(self, question: Question, providers: frozenset[str]) -> Ranking:
        """Rank the replies. Those on a provider that is not in `providers` come last."""
        words = list(dict.fromkeys(question.words)) or ["?"]
        match = self.index.match([*words, *question.terms])
        measures = self._measure(match, words, providers)
        totals = sum(weight * measures[name] for name, weight in _RANKING.items())
        totals = np.where((self._only_for == "") | measures["provider"], totals, -np.inf)
        if question.definition:
            totals[self._place_of[question.definition]] = totals.max() + _DEFINITION_LEAD
        order, scores = np.argsort(-totals, kind="stable").tolist(), softmax(totals)

        best = order[0]
        # One sentence usually asks, and the others tell a story that no reply need mention.
        sentences = [[it for it in words if it in sentence] for sentence in question.sentences]
        sentences = [it for it in sentences if len(it) >= _SHORT_WORDS] or [words]
        evidence = {
            "bias": 1,
            "total": totals[best],
            "score": scores[best],
            "likeness": match.likeness[best],
            # The lesson's words have other senses, which the off-topic examples catch.
            "off_topic": match.nearest[-1],
            "coverage": max(self._coverage(it, match, best) for it in sentences),
            "length": log(max(len(words), _SHORT_WORDS)),
        }
        odds = exp(sum(weight * evidence[name] for name, weight in _CERTAINTY.items()))
        is_known = question.definition or match.nearest[best] >= _VERBATIM
        certainty = 1 if is_known else odds / (1 + odds)
        return Ranking(order, scores, certainty if question.words else 0, match.nearest[best])

    def _measure(
        self, match: Match, words: list[str], providers: frozenset[str]
    ) -> dict[str, NDArray[Any]]:
        """Each measure has a value for each reply. The index's last group is the off-topic one."""
        likeness = match.likeness[:-1]
        in_letters = [it for it in words if not it[0].isdigit()] or words
        # The fourth power lets a topic's best replies count the most.
        by_topic = np.bincount(self._topic_of, likeness**4) ** 0.25
        subjects = [match.uses[it][:-1] / self._sizes for it in _SUBJECT_SENSES if it in match.uses]
        lacking = [np.maximum(0, 1 - shares / _SUBJECT_SHARE) for shares in subjects]
        costs = [self._cost_of_lacking(word, match) for word in in_letters]
        return {
            "likeness": likeness / (likeness.max() + 1e-9),
            "nearest": match.nearest[:-1],
            "topic_likeness": by_topic[self._topic_of],
            "words_missing": np.sum(costs, axis=0),
            "subjects_missing": sum(lacking, np.zeros(len(likeness))),
            # A question of a word or two asks what a thing is, which the topic's own text says.
            "short_and_general": self._is_general / len(in_letters),
            "provider": np.isin(self._only_for, list(providers)),
        }

    def _coverage(self, words: list[str], match: Match, reply: int) -> float:
        """The share of the words that a reply's examples use, with rare words counting the most.

        A word that they use only once counts for half.
        """
        uses = np.array([_uses_of(word, match)[reply] for word in words])
        rarities = self.index.weigh([STEM + stem(word) for word in words]) ** 2
        return float(np.average(uses / (uses + 1), weights=rarities))

    def _cost_of_lacking(self, word: str, match: Match) -> Scores:
        """High for a reply that never uses a word which points clearly to some other reply."""
        uses = _uses_of(word, match)
        at_most, anywhere = (uses / self._sizes).max(), uses.sum() / self._sizes.sum()
        cost: Scores = log((at_most + 0.02) / (anywhere + 0.02)) ** 2 / (1 + uses)
        return cost

    def _mended(self, words: list[str]) -> list[str]:
        known = self.index.examples_with([WORD + it for it in words])
        return [
            word if len(examples) else self._speller.mended(word)
            for word, examples in zip(words, known, strict=True)
        ]

    def _leaning(self, words: list[str]) -> float:
        """How on-topic the words are: above 0 if commoner in replies than in off-topic examples."""
        on_topic, total = self.index.group_starts[-2:]
        leaning = 0.0
        for examples in self.index.examples_with(list({STEM + stem(it): 0 for it in words})):
            on = int(examples.searchsorted(on_topic))
            leaning += log(
                (on + 0.5) / ((len(examples) - on) * on_topic / (total - on_topic) + 0.5)
            )
        return leaning / sqrt(len(words))


def _uses_of(word: str, match: Match) -> Scores:
    """For each reply, how many of its examples use the word. A synonym counts as half a use."""
    senses = senses_of(word)
    uses: Scores = np.maximum(match.uses[senses[0]], match.uses[senses[-1]] / 2)
    return uses[:-1]


def _names_a_subject(words: list[str]) -> bool:
    return any(senses_of(word)[-1] in _SUBJECT_SENSES for word in words)


@cache
def shipped_search() -> Search:
    return Search()
