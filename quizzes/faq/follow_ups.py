"""Messages that only make sense after the learner's last answer, such as « et avec 0,1 ? »."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from quizzes.faq.answers import Answer
from quizzes.faq.apis import providers
from quizzes.faq.catalogue import OWN_NUMBERS, Catalogue, Entry
from quizzes.faq.demos import demonstrate
from quizzes.faq.number_lists import NumberList
from quizzes.faq.settings_in_question import settings_in, value_for, without_settings
from quizzes.faq.spelling import folded, words_of

# A follow-up holds no other words than these, besides its value or its word for "example".
_FILLER = frozenset(
    words_of(
        "ok d'accord oui ah et mais ou alors du coup si je tu vous on j'ai met mets mettais "
        "mettez prends prend passe monte baisse essaie avec à pour de d' un une le la l' ça ce "
        "que qu'il qu'est-ce se fait ferait donne donnerait change quoi c'est veut dire plutôt "
        "place maintenant pareil même chose as as-tu avez aurais auriez peux pouvez me moi m'en "
        "donner donnez montre montrez montrer autre autres encore nouveau plus deuxième y en "
        "veux voudrais concret and but or so then what about how if I you we set use try it to "
        "at with for of a an the instead now same is mean happens does do give can could have "
        "got show another other one more again il elle vaut valait était were was"
    )
)
_LOST = "summary.lost"
_OPENINGS = frozenset(words_of("ok et mais ou si pareil même and but or what same now"))
_WHY = frozenset(words_of("pourquoi pk pq why comment come"))
_SIMPLER = re.compile(
    r"simplement|simply|simpler|(?:ne )?(?:comprends pas|pas compris)|not understand"
)
_SIMPLE = frozenset(words_of("simple clair clairement"))
_EXPLAIN = frozenset(words_of("explique expliquer expliquez stp svp explain say put that please"))
_AT = frozenset(words_of("chez dans sur côté api in on"))
_STATES = frozenset(words_of("est is"))  # « c'est quoi Ollama », « c'est plus clair »
_EXAMPLE = re.compile(r"exemples?|examples?|ex")
_NUMBER = re.compile(r"(?<![\w.,])[-−]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?: ?%)?(?!\w)")
# The values that « un autre exemple » cycles through.
_EXAMPLE_VALUES: dict[str, tuple[float, ...]] = {
    "temperature": (0.2, 1.8, 0.7),
    "top_k": (2, 10, 5),
    "top_p": (0.3, 0.7, 0.95),
    "min_p": (0.1, 0.5),
    "frequency_penalty": (0.5, 2),
    "seed": (7, 1, 2024),
    "max_tokens": (5, 30),
    "context": (2, 5),
    "beams": (2, 8),
}


class LastAnswer(NamedTuple):
    id: str
    settings: Mapping[str, float]
    numbers: NumberList | None


class FollowUp(NamedTuple):
    """What to show for a follow-up. `answer_id` is None if it cannot apply to the last answer."""

    answer_id: str | None
    settings: Mapping[str, float]
    numbers: NumberList | None = None
    restated: str | None = None  # the follow-up as a full question, which may find a better reply
    offers: Sequence[str] = ()  # without an answer, the ids of those that the learner may mean


def follow_up(question: str, last: LastAnswer | None, catalogue: Catalogue) -> FollowUp | None:
    """Read the question as a follow-up to `last`, or return None if it stands alone."""
    rest, named = without_settings(question), settings_in(question)
    bare_numbers = _NUMBER.findall(rest)
    words = words_of(_NUMBER.sub(" ", rest))
    others = [word for word in words if word not in _FILLER]
    entry = last and catalogue.get(last.id, last.numbers, last.settings)
    last = last if entry else None
    if others and not (named or bare_numbers) and (on := _in_words(words, entry, catalogue)):
        return on
    asks_for_example = len(others) == 1 and _EXAMPLE.fullmatch(others[0]) and not bare_numbers
    if (others and not asks_for_example) or len(bare_numbers) > 1:
        return None
    goes_on = bool(words) and words[0] in _OPENINGS
    # After a calculation, « top-p 0,8 » changes it, and « c'est quoi top-p 0,8 » does not.
    changes_numbers = last and last.numbers and _STATES.isdisjoint(words)
    if named and (not last or bare_numbers or not (goes_on or changes_numbers)):
        return None
    if not (named or bare_numbers or asks_for_example):
        return None
    if last is None or entry is None:
        return FollowUp(None, {})
    topic = catalogue.entries[entry.topic].answer
    if not (named or bare_numbers):
        return _another_example(last, [entry.answer, topic, *_related(topic, catalogue)])
    # A topic on several settings has replies on others than its demo's, like repetition_penalty.
    is_on_one = topic.demo and any(
        topic.id.replace("-", "_").startswith(it) for it in topic.demo.follows[:1]
    )
    answers = [entry.answer, topic] if is_on_one else [entry.answer]
    changes = named or _as_setting(bare_numbers[0], last, answers)
    if last.id in OWN_NUMBERS:
        return FollowUp(last.id if changes else None, {**last.settings, **changes}, last.numbers)
    # A specific reply is about one fixed value, so a new value is shown on a topic's demo.
    candidates = [topic, *_topics_on(changes, catalogue)]
    showing = next((it.id for it in candidates if _shows(it, changes)), None)
    is_on_the_setting = showing is None or showing.replace("-", "_") in changes
    restated = " ".join(f"{name} = {value}" for name, value in changes.items())
    return FollowUp(showing, changes, None, restated if is_on_the_setting else None)


def topic_on_value(question: str, catalogue: Catalogue) -> str | None:
    """If a question only gives a setting a value, the topic whose demo shows what that does."""
    settings = settings_in(question)
    if not settings or not _FILLER.issuperset(words_of(without_settings(question))):
        return None
    return next((it.id for it in _topics_on(settings, catalogue) if _shows(it, settings)), None)


def _in_words(words: Sequence[str], last: Entry | None, catalogue: Catalogue) -> FollowUp | None:
    """« Pourquoi ? », « plus simplement ? » or « et chez Claude ? ». None for anything else."""
    telling = " ".join(it for it in words if it not in _FILLER | _EXPLAIN | _AT)
    if not _STATES.isdisjoint(words):
        return None
    if last and (provider := _provider_called(telling)):
        return _with_provider(provider, last, catalogue)
    asks_for_simpler = _SIMPLER.fullmatch(telling) or (telling in _SIMPLE and "plus" in words)
    if not asks_for_simpler and telling not in _WHY:
        return None
    if asks_for_simpler:
        return FollowUp(last.topic if last and last.answer.id != last.topic else _LOST, {})
    if last is None:
        return FollowUp(None, {})
    if last.case:
        return FollowUp(last.topic, {})
    # « Pourquoi ? » does not say which sentence it is about, so the learner picks.
    near = [catalogue.entries[it] for it in catalogue.titles(catalogue.around(last))]
    whys = [
        it.answer.id
        for it in near
        if it.topic.startswith(last.topic)
        and (it.answer.id == last.topic or (it.section and "why" in it.answer.title.en.lower()))
    ]
    return FollowUp(None, {}, offers=whys or [it.answer.id for it in near])


def _provider_called(name: str) -> str | None:
    matching = (key for key, it in providers().items() if re.fullmatch(f"(?ix){it.pattern}", name))
    return next(matching, None)


def _with_provider(provider: str, last: Entry, catalogue: Catalogue) -> FollowUp:
    """That API's reply on the last answer's subject. Such ids read `topic.provider-subject`."""
    subjects = {
        (topic, subject): key
        for key in catalogue.entries
        for topic, _, subject in [key.partition(f".{provider}-")]
        if last.topic.startswith(topic)
        and all(f"{topic}.{it}-{subject}" in catalogue.entries for it in providers())
    }
    same = subjects.get((last.topic, last.answer.id.partition(".")[2].partition("-")[2]))
    in_topic = [key for (topic, _), key in subjects.items() if topic == last.topic]
    if same or len(in_topic) == 1:
        return FollowUp(same or in_topic[0], {})
    overview = f"real-llm.{provider}-settings"
    return FollowUp(None, {}, offers=list(dict.fromkeys([*subjects.values(), overview])))


def _as_setting(typed: str, last: LastAnswer, answers: Sequence[Answer]) -> dict[str, float]:
    """Read a bare number as a new value for the last answer's setting, if it had just one."""
    followed = [list(answer.demo.follows[:1]) for answer in answers if answer.demo]
    names = next(filter(None, [list(last.settings), *followed]), [])
    values = {name: value_for(name, folded(typed)) for name in names}
    readable = {name: value for name, value in values.items() if value is not None}
    return readable if len(readable) == 1 else {}


def _another_example(last: LastAnswer, answers: Sequence[Answer]) -> FollowUp:
    """The same demo with another value or, if it takes none, a related answer's demo."""
    for answer in answers:
        if answer.demo and answer.id != last.id:
            return FollowUp(answer.id, {})
        for name in answer.demo.follows if answer.demo else ():
            values = _EXAMPLE_VALUES.get(name, ())
            shown = last.settings.get(name)
            start = values.index(shown) + 1 if shown in values else 0
            for value in (*values[start:], *values[:start]):
                if _shows(answer, {name: value}) and _differs(answer, {name: value}, last.settings):
                    return FollowUp(answer.id, {name: value})
    return FollowUp(None, {})


def _shows(answer: Answer, settings: Mapping[str, float]) -> bool:
    shown = demonstrate(answer, settings)
    has_a_value_of_its_own = any(character.isdigit() for character in answer.title.en)
    return bool(settings) and shown.used == settings and not has_a_value_of_its_own


def _differs(answer: Answer, one: Mapping[str, float], other: Mapping[str, float]) -> bool:
    cases = [[panel.case for panel in demonstrate(answer, it).panels] for it in (one, other)]
    return cases[0] != cases[1]


def _related(topic: Answer, catalogue: Catalogue) -> Iterator[Answer]:
    return (catalogue.entries[it].answer for it in topic.related if it in catalogue.entries)


def _topics_on(settings: Mapping[str, float], catalogue: Catalogue) -> list[Answer]:
    """The topics that are named after these settings, then those whose demo is mainly on one."""
    topics = [it.answer for section in catalogue.by_section() for it in section]
    named = [it for it in topics if it.id.replace("-", "_") in settings]
    return [*named, *(it for it in topics if it.demo and settings.keys() & it.demo.follows[:1])]
