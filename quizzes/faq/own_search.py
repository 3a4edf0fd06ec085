"""Finding an author's own answer.

Own answers have a separate index. Adding one therefore changes nothing for the questions that it
does not win, and a phrasing or two are enough.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quizzes.faq.answers import Answer
from quizzes.faq.features import senses_of, terms_of
from quizzes.faq.glossary import without_asking
from quizzes.faq.index import Index, build_index
from quizzes.faq.search import Question, Ranking
from quizzes.faq.spelling import words_of

# The weights come from a logistic regression on model-written answers and questions.
_LIKENESS, _COVERAGE, _KEY_WORD = 19, 2.9, 7.4
_SURE, _WORTH_OFFERING = 12.2, 10.5
_RAREST = 0.85  # a word at least this rare, relative to the answer's rarest, names its subject
# To beat a sure shipped reply, an own answer's nearest example must score this share of that
# reply's. The key says whether the channel is that of the answer's lesson (None if it is no
# lesson's).
_AS_NEAR = {None: 0.85, True: 0.5, False: 1.05}
# A way of asking never names an answer's subject, however rare it is, as « définition » is.
_ASKING_SENSES = {
    senses_of(word)[-1]
    for word in words_of("qu'est-ce, c'est quoi un, ça veut dire, signifie, explique, what, mean")
}


class OwnMatch(NamedTuple):
    answer: Answer
    wins: bool


class OwnSearch:
    def __init__(self, answers: Sequence[Answer], shipped: Index) -> None:
        self._answers, self._shipped = answers, shipped
        groups = [[terms_of(it, words_of(it)) for it in answer.examples] for answer in answers]
        self._index = build_index(groups, weighed_by=shipped) if groups else None
        self._key_words = list(map(self._find_key_words, answers))

    def matches(
        self, question: Question, rival: Ranking, is_here: Mapping[str, bool]
    ) -> list[OwnMatch]:
        """The answers that come close, best first.

        `rival` is the ranking of the shipped replies. In a lesson's channel, `is_here` says by
        id whether an answer belongs to that lesson.
        """
        if self._index is None or not question.words:
            return []
        likeness, nearest, uses = self._index.match(question.terms, weighed_by=self._shipped)
        words = list(dict.fromkeys(question.words))
        term = without_asking(words) if question.definition else []
        senses = list(map(senses_of, words))
        telling = self._shipped.weigh([it[0] for it in senses]) ** 3
        is_known = np.array([sum(uses[sense] for sense in it) > 0 for it in senses])
        asked = {it[-1] for it in senses}
        key_word = [
            max(map(it.__getitem__, it.keys() & asked), default=0) for it in self._key_words
        ]
        fit = (
            # Having many phrasings lowers the overall likeness, but not that of the nearest one.
            _LIKENESS * np.maximum(likeness, 0.6 * nearest)
            + _COVERAGE * (telling @ is_known) / telling.sum()
            + _KEY_WORD * np.array(key_word)
            - rival.certainty
        )

        def wins(place: int) -> bool:
            answer = self._answers[place]
            needed = _AS_NEAR[is_here.get(answer.id)] * rival.nearest
            is_beaten = rival.is_sure and nearest[place] < needed
            # « Un apéro à la fin du cours ? » differs from « Un certificat… » by its rarest word.
            is_swapped = key_word[place] < _RAREST and not is_known[telling.argmax(), place]
            # « Comment marche la seed » shares only its way of asking with « Comment marche T ».
            lacks_the_term = any(not is_known[words.index(it), place] for it in term)
            is_another = is_swapped or lacks_the_term or _other_number(question, answer)
            return fit[place] >= _SURE and not is_beaten and not is_another

        close = np.argsort(-fit, kind="stable")[: np.count_nonzero(fit >= _WORTH_OFFERING)]
        return [OwnMatch(self._answers[place], wins(place)) for place in close]

    def _find_key_words(self, answer: Answer) -> dict[str, float]:
        """The rarity of each word in the answer's titles and phrasings, from 0 to 1 (rarest)."""
        asked = [answer.title.fr, answer.title.en, *answer.phrasings]
        senses = [senses_of(word) for word in {word for it in asked for word in words_of(it)}]
        senses = [it for it in senses if it[-1] not in _ASKING_SENSES]
        rarity = self._shipped.weigh([it[0] for it in senses])
        by_rarity = sorted(zip(rarity / rarity.max(initial=1), senses, strict=True))
        return {sense[-1]: float(share) for share, sense in by_rarity}


def _other_number(question: Question, answer: Answer) -> bool:
    """Whether the question has another number than the answer: lesson 11 rather than 10."""
    asked = {word for word in question.words if word.isdigit()}
    is_about_a_number = re.search(r"\d", answer.title.fr)
    known = re.findall(r"\d+", " ".join(answer.examples))
    return bool(is_about_a_number and asked and asked.isdisjoint(known))
