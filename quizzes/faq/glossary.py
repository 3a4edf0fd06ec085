"""Questions that only ask what one of the lesson's terms is, or how it works.

They have too few telling words for the search to be sure of them, so they are looked up exactly.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from quizzes.faq.spelling import words_of
from quizzes.questions import Strict
from quizzes.shipped import read_shipped

_ASKING = frozenset(
    words_of(
        "c'est quoi qu'est-ce que ça veut dire signifie déjà exactement en fait un une le la les "
        "l' du de d' au à et je j'ai tu vous quelqu'un peut peux pouvez me m' moi explique "
        "expliquez expliquer réexpliquer rappel simplement comme si j'avais ans sert servent "
        "définition principe rôle bref gros concrètement "
        "what is are does mean for a the can could someone you explain remind again simply "
        "like I'm five explained"
    )
)
# Words that ask only beside one of their partners. « Comment marche la seed » and « la seed, pas
# compris » ask what it is, but « la seed marche pas » reports a symptom.
_ASKING_TOGETHER = [
    (set(some.split()), set(partners.split()))
    for some, partners in (
        ("comment how", "marche marchent fonctionne fonctionnent work works"),
        ("compris comprends understand get", "ne n pas rien not do mot terme word term"),
        ("veut signifie mean", "mot terme word term"),
        ("what how", "do"),
        ("point", "of"),
        ("simple", "in words terms"),
    )
]


class _Glossary(Strict):
    terms: dict[str, tuple[str, ...]]


def reply_that_defines(words: Sequence[str]) -> str | None:
    """The reply's id, if the words are one of the lesson's terms and words for asking."""
    return _replies_by_term().get(_term_in(words))


@cache
def _replies_by_term() -> dict[tuple[str, ...], str]:
    terms = read_shipped("09/glossary.toml", _Glossary).terms
    return {_term_in(words_of(it)): reply for reply, names in terms.items() for it in names}


def _term_in(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(re.sub(r"(?<=\w{3})s$", "", word) for word in without_asking(words))


def without_asking(words: Sequence[str]) -> list[str]:
    """Drop the words that only serve to ask, including the age in « comme si j'avais 10 ans »."""
    asking = _ASKING
    for some, partners in _ASKING_TOGETHER:
        if some.intersection(words) and partners.intersection(words):
            asking |= some | partners
    return [it for it, after in pairwise([*words, ""]) if it not in asking and after != "ans"]
