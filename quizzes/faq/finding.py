"""From a learner's message to the reply that answers it, or to an honest "not sure"."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain

from quizzes.faq.answers import MAX_PHRASING, Answer
from quizzes.faq.catalogue import OWN_NUMBERS, Catalogue
from quizzes.faq.demos import demonstrate
from quizzes.faq.follow_ups import FollowUp, LastAnswer, follow_up, topic_on_value
from quizzes.faq.names import Names, names_in, reply_to_error
from quizzes.faq.number_lists import NumberList, list_in
from quizzes.faq.own_search import OwnSearch
from quizzes.faq.search import Ranking, shipped_search
from quizzes.faq.settings_in_question import settings_in
from quizzes.faq.spelling import words_of
from quizzes.faq.splitting import questions_in
from quizzes.lessons import Course, Lesson

UNANSWERED = "-"  # in `Finding.parts`, a question for which no reply is sure

_RELATED = 0.2  # under this certainty, the best reply is not even worth offering
_RIVAL = 0.1  # a reply is worth offering if its score is this share of the best one's
_NEAREST_KEPT = 6
_WORDS_OF_A_QUESTION = 5


@dataclass(frozen=True)
class Finding:
    confident: bool  # whether the first of `nearest` surely answers the question
    nearest: tuple[str, ...]  # the ids of the replies that are worth offering, best first
    topics: Mapping[str, float]  # a score for each topic's id, best first
    settings: Mapping[str, float] = field(default_factory=dict)
    numbers: NumberList | None = None
    parts: tuple[str, ...] = ()  # if the message holds several questions, a reply's id for each
    unknown_names: tuple[str, ...] = ()  # names in the message that the best reply never mentions
    is_follow_up: bool = False


class Finder:
    """The search over a course's answers. Once built it never changes, so threads can share it."""

    def __init__(self, course: Course) -> None:
        self.catalogue = Catalogue(course)
        self._search = shipped_search()
        self._own = OwnSearch([it.answer for it in self.catalogue.own.values()], self._search.index)
        # An author's wording comes last, so that it wins where it is also a shipped title.
        self._word_for_word = {
            _wording_in_course(text): answer_id
            for entries, are_own in ((self.catalogue.entries, False), (self.catalogue.own, True))
            for answer_id, (answer, *_) in entries.items()
            for text in (answer.title.fr, answer.title.en, *(answer.phrasings if are_own else ()))
        }
        self._word_for_word.pop((), None)

    def find(
        self, message: str, here: Collection[Lesson] = (), last: LastAnswer | None = None
    ) -> Finding:
        """Find the reply. The lessons `here` win close matches, and a follow-up uses `last`."""
        names = names_in(message)
        whole = self._find_one(message, names, here)
        is_short = len(message) <= MAX_PHRASING
        if is_short and (named := self._word_for_word.get(_wording(message))):
            return self._surely(named, whole)
        may_go_on = is_short and not whole.numbers
        if may_go_on and (going_on := follow_up(message, last, self.catalogue)):
            return replace(self._going_on(going_on, whole), is_follow_up=True)
        if error := reply_to_error(message):
            is_own = whole.confident and whole.nearest[0] in self.catalogue.own
            return whole if is_own else self._surely(error, replace(whole, numbers=None))
        if may_go_on and not whole.confident and (topic := topic_on_value(message, self.catalogue)):
            return self._surely(topic, whole)
        return self._with_parts(whole, questions_in(message), here)

    def suggest(self, typed: str) -> list[str]:
        """The ids of the answers that may match a half-typed question."""
        question = self._search.read(typed, half_typed=True)
        ranking = self._search.rank(question, names_in(typed).providers)
        own = [it.answer.id for it in self._own.matches(question, ranking, {})]
        shipped = [self._search.replies[place].answer.id for place in ranking.order[:_NEAREST_KEPT]]
        return list(dict.fromkeys([*own, *shipped]))[:_NEAREST_KEPT]

    def _find_one(self, text: str, names: Names, here: Collection[Lesson]) -> Finding:
        question = self._search.read(text)
        ranking = self._search.rank(question, names.providers)
        best, nearest = self._search.replies[ranking.order[0]], self._worth_offering(ranking)
        settings = settings_in(text)
        unknown = names.unknown_to(best.answer, best.providers) if nearest else ()
        finding = Finding(
            ranking.is_sure and not unknown and not _is_on_another_value(best.answer, settings),
            nearest,
            self._topics(ranking),
            settings,
            unknown_names=unknown,
        )
        if (listed := list_in(text)) and not self._is_quoted(listed[0], finding):
            return self._on_numbers(listed[0], replace(finding, settings=listed[1]))
        lessons = {lesson.id for lesson in here}
        is_here = {key: it.lesson.id in lessons for key, it in self.catalogue.own.items() if here}
        own = self._own.matches(question, ranking, is_here)
        for answer, wins in own:
            if wins and not names.unknown_to(answer, frozenset()):
                return self._surely(answer.id, finding)
        if own and not finding.confident:
            offered = dict.fromkeys([*(it.answer.id for it in own), *nearest])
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
        """Whether the numbers are the lesson's own percentages, which the found reply explains."""
        if not finding.nearest or numbers.said == "logits" or numbers.is_distribution:
            return False
        examples = " ".join(self.catalogue.entries[finding.nearest[0]].answer.examples)
        return {float(it) for it in re.findall(r"\d+", examples)}.issuperset(numbers.values)

    def _on_numbers(self, numbers: NumberList, finding: Finding) -> Finding:
        top_k = finding.settings.get("top_k", 0)
        readings = numbers.readings(top_k)
        ids = tuple(key for it in readings for key, name in OWN_NUMBERS.items() if name == it)
        finding = replace(finding, numbers=numbers, unknown_names=())
        if numbers.is_clear(top_k) or numbers.is_too_large:
            return self._surely(ids[0], finding)
        return replace(finding, confident=False, nearest=ids)

    def _going_on(self, going_on: FollowUp, finding: Finding) -> Finding:
        if going_on.restated:
            found = self._find_one(going_on.restated, names_in(going_on.restated), ())
            if not going_on.answer_id or (found.confident and self._shows_its_settings(found)):
                return found
        finding = replace(finding, settings=going_on.settings, numbers=going_on.numbers, nearest=())
        if going_on.answer_id:
            return self._surely(going_on.answer_id, finding)
        offers = tuple(going_on.offers)
        return replace(finding, confident=False, nearest=offers, numbers=None, unknown_names=())

    def _shows_its_settings(self, finding: Finding) -> bool:
        answer = self.catalogue.entries[finding.nearest[0]].answer
        return demonstrate(answer, finding.settings).used == finding.settings

    def _with_parts(
        self, whole: Finding, questions: list[str], here: Collection[Lesson]
    ) -> Finding:
        """Add `parts` to the finding, if the message's questions need different replies."""
        answer = whole.nearest[0] if whole.confident else None
        parts, providers = [], frozenset[str]()
        for question in questions:
            names = names_in(question)
            # A provider applies to the later questions, until another is named.
            providers = names.providers or providers
            part = self._find_one(question, names._replace(providers=providers), here)
            # A short question, such as « c'est normal ? », only adds to the one beside it.
            if part.confident or len(words_of(question)) >= _WORDS_OF_A_QUESTION:
                parts.append(whole if answer in part.nearest[:2] else part)
        sure = [it for it in parts if it.confident]
        ids = dict.fromkeys(it.nearest[0] if it.confident else UNANSWERED for it in parts)
        if not sure or (answer and len(ids) < 2):
            return whole
        nearest = dict.fromkeys(chain(sure[0].nearest[:1], *(it.nearest[:2] for it in parts)))
        return replace(
            sure[0],
            nearest=tuple(nearest),
            settings={**whole.settings, **sure[0].settings},
            numbers=next((it.numbers for it in sure if it.numbers), None),
            parts=tuple(ids) if len(ids) > 1 else (),
        )


def _wording(text: str) -> tuple[str, ...]:
    """What two spellings of one question share. Its words alone would not tell −1 from 1."""
    return (*words_of(text), *("-" for _ in re.findall(r"(?<!\w)[-−–]\d", text)))


def _is_on_another_value(answer: Answer, asked: Mapping[str, float]) -> bool:
    """Whether the answer is about another value than the one asked: top-k = 3 rather than 2.

    A title that gives 0 or 1 is about an edge, and holds for the values near it too.
    """
    follows = answer.demo.follows if answer.demo else ()
    return any(
        value not in (0, 1, asked.get(name, value)) and name not in follows
        for name, value in (settings_in(answer.title.fr) if asked else {}).items()
    )


# Each reload builds a new `Finder` on nearly the same titles. Learners' messages are never cached.
_wording_in_course = cache(_wording)
