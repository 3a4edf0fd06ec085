"""From a learner's message to the reply that answers it, or to an honest "not sure"."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from quizzes.faq.answers import MAX_TITLE
from quizzes.faq.catalogue import OWN_NUMBERS, Catalogue
from quizzes.faq.follow_ups import FollowUp, LastAnswer, follow_up
from quizzes.faq.names import Names, names_in, reply_to_error
from quizzes.faq.number_lists import NumberList, list_in, with_settings_named
from quizzes.faq.own_search import OwnSearch
from quizzes.faq.search import Ranking, shipped_search
from quizzes.faq.settings_in_question import settings_in
from quizzes.faq.spelling import words_of
from quizzes.faq.splitting import questions_in
from quizzes.lessons import Course, Lesson
from quizzes.wording import LANGUAGES

UNANSWERED = "-"  # in `Finding.parts`, a question for which no reply is sure

SURE = 0.5
_RELATED = 0.12  # under this certainty, the best reply is not even worth offering
_RIVAL = 0.1  # a reply is worth offering if its score is this share of the best one's
_NEAREST_KEPT = 6


@dataclass(frozen=True)
class Finding:
    confident: bool  # that the first of `nearest` answers the question
    nearest: tuple[str, ...]  # the ids of the replies that are worth offering, best first
    topics: Mapping[str, float]  # a score for each topic's id, best first
    settings: Mapping[str, float] = field(default_factory=dict)
    numbers: NumberList | None = None
    parts: tuple[str, ...] = ()  # if the message holds several questions, a reply's id for each
    unknown_names: tuple[str, ...] = ()  # what the message names, and the best reply does not


class Finder:
    """The search over a course's answers. Once built it never changes, so threads can share it."""

    def __init__(self, course: Course) -> None:
        self.catalogue = Catalogue(course)
        self._search = shipped_search()
        self._own = OwnSearch([it.answer for it in self.catalogue.own.values()], self._search)
        entries = [*self.catalogue.entries.values(), *self.catalogue.own.values()]
        self._by_title = {
            tuple(words_of(entry.answer.title[language])): entry.answer.id
            for entry in entries
            for language in LANGUAGES
        }

    def find(
        self, message: str, here: Collection[Lesson] = (), last: LastAnswer | None = None
    ) -> Finding:
        """The answers of the lessons `here` win close matches. `last` is what came before."""
        names = names_in(message)
        whole = self._find_one(message, names, here)
        words = tuple(words_of(message)) if len(message) <= 2 * MAX_TITLE else ()
        if words and words in self._by_title:
            return self._surely(self._by_title[words], whole)
        if not whole.numbers and (going_on := follow_up(message, last, self.catalogue)):
            return self._going_on(going_on, whole)
        if error := reply_to_error(message):
            is_own = whole.confident and whole.nearest[0] in self.catalogue.own
            return whole if is_own else self._surely(error, replace(whole, numbers=None))
        parts, providers = [], frozenset[str]()
        for question in questions_in(message):
            names = names_in(question)
            providers = names.providers or providers  # one holds until another is named
            parts.append(self._find_one(question, names._replace(providers=providers), here))
        return _joined(whole, parts)

    def suggest(self, typed: str) -> list[str]:
        """The ids of the answers that a half-typed question may be after."""
        question = self._search.read(typed, half_typed=True)
        ranking = self._search.rank(question, names_in(typed).providers)
        own = [it.id for it in self._own.matches(question, ())]
        shipped = [self._search.replies[place].answer.id for place in ranking.order[:_NEAREST_KEPT]]
        return list(dict.fromkeys([*own, *shipped]))[:_NEAREST_KEPT]

    def _find_one(self, text: str, names: Names, here: Collection[Lesson]) -> Finding:
        question = self._search.read(text)
        ranking = self._search.rank(question, names.providers)
        unknown, nearest = names.unknown_to(ranking.order[0]), self._worth_offering(ranking)
        finding = Finding(
            ranking.certainty >= SURE and not unknown,
            nearest,
            self._topics(ranking),
            settings_in(text),
            unknown_names=unknown if nearest else (),
        )
        spelt_out = with_settings_named(text)
        if (numbers := list_in(spelt_out)) and not self._is_quoted(numbers, finding):
            return self._on_numbers(numbers, replace(finding, settings=settings_in(spelt_out)))
        lessons = {lesson.id for lesson in here}
        preferred = {key for key, it in self.catalogue.own.items() if it.lesson.id in lessons}
        own = self._own.matches(question, preferred)
        if own and own[0].is_sure and (own[0].nearest >= ranking.nearest or not finding.confident):
            return self._surely(own[0].id, finding)
        if own and not finding.confident:
            offered = dict.fromkeys([*(it.id for it in own), *nearest])
            return replace(finding, nearest=tuple(offered)[:_NEAREST_KEPT])
        return finding

    def _worth_offering(self, ranking: Ranking) -> tuple[str, ...]:
        best = ranking.order[:_NEAREST_KEPT] if ranking.certainty >= _RELATED else []
        rivals = [it for it in best if ranking.scores[it] >= _RIVAL * ranking.scores[best[0]]]
        replies = [self._search.replies[place] for place in rivals]
        ids = [*(it.answer.id for it in replies), *(it.topic for it in replies[:1])]
        return tuple(dict.fromkeys(ids))

    def _topics(self, ranking: Ranking) -> dict[str, float]:
        """Each topic has the score of its best reply."""
        best: dict[str, float] = {}
        for place in ranking.order:
            best.setdefault(self._search.replies[place].topic, float(ranking.scores[place]))
        total = sum(best.values())
        return {topic: score / total for topic, score in best.items()}

    def _surely(self, answer_id: str, finding: Finding) -> Finding:
        entry = self.catalogue.get(answer_id, finding.numbers, finding.settings)
        assert entry is not None
        others = (it for it in finding.topics if it != entry.topic)
        return replace(
            finding,
            confident=True,
            nearest=tuple(dict.fromkeys([answer_id, *finding.nearest])),
            topics={entry.topic: 1.0} | dict.fromkeys(others, 0.0),
            unknown_names=(),
        )

    def _is_quoted(self, numbers: NumberList, finding: Finding) -> bool:
        """Whether they are percentages from the lesson, which the reply that was found explains."""
        if not finding.nearest or numbers.said == "logits" or numbers.is_distribution:
            return False
        examples = " ".join(self.catalogue.entries[finding.nearest[0]].answer.examples)
        return {float(it) for it in re.findall(r"\d+", examples)}.issuperset(numbers.values)

    def _on_numbers(self, numbers: NumberList, finding: Finding) -> Finding:
        readings = numbers.readings()
        ids = tuple(key for it in readings for key, name in OWN_NUMBERS.items() if name == it)
        finding = replace(finding, numbers=numbers, unknown_names=())
        if len(ids) == 1 or numbers.is_too_large:
            return self._surely(ids[0], finding)
        return replace(finding, confident=False, nearest=ids)

    def _going_on(self, going_on: FollowUp, finding: Finding) -> Finding:
        finding = replace(finding, settings=going_on.settings, numbers=going_on.numbers)
        if going_on.answer_id:
            return self._surely(going_on.answer_id, replace(finding, nearest=()))
        if going_on.settings and not going_on.numbers:
            restated = " ".join(f"{name} = {it}" for name, it in going_on.settings.items())
            return self._find_one(restated, names_in(restated), ())
        return replace(finding, confident=False, nearest=(), numbers=None)


def _joined(whole: Finding, parts: list[Finding]) -> Finding:
    """One finding for a message. If its questions need different replies, each gets a way in."""
    sure = [it for it in parts if it.confident]
    if not sure:
        return whole
    answer = whole.nearest[0] if whole.confident else None
    # A second sentence often only restates the first, or asks « c'est normal ? ».
    apart = [it for it in parts if answer not in it.nearest and (it.confident or not answer)]
    if answer and not apart:
        return whole
    ids = dict.fromkeys(it.nearest[0] if it.confident else UNANSWERED for it in parts)
    nearest = dict.fromkeys(chain(sure[0].nearest, *(it.nearest for it in parts)))
    return replace(
        sure[0],
        nearest=tuple(nearest)[:_NEAREST_KEPT],
        settings={**whole.settings, **sure[0].settings},
        numbers=next((it.numbers for it in sure if it.numbers), None),
        parts=tuple(ids) if len(ids) > 1 else (),
    )
