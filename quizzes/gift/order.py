"""Which imported questions have their choices shuffled.

GIFT does not say, and no list of words finds every choice that refers to the others. So choices
keep the author's order, unless that order gives the answers away.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

_FEWEST_FOR_A_HABIT = 3

_AN_ANSWER = r"(?:r[ée]ponse|proposition|affirmation|choix|option|answer|choice|statement)s?"
_BY_PLACE = (
    r"(?:premi[eè]re?|deuxi[eè]me|seconde?|troisi[eè]me|quatri[eè]me|derni[eè]re?|pr[ée]c[ée]dente?"
    r"|suivante?|first|third|fourth|last|previous|preceding|following|next)s?"
)
_LABEL = r"(?<![\w'’.,])(?:[a-j1-9]|ii+|iv)(?![\w'’]|[.,]\d)"
_IN_ANY_TEXT = re.compile(
    rf"(?i)\b{_AN_ANSWER} \(?(?!(?-i:a) (?!et\b)){_LABEL}|\b{_BY_PLACE} (?:\w+ )?{_AN_ANSWER}\b"
)
# An ordinal refers to a choice if no noun follows: « la première », not « la première étape ».
_NO_NOUN = r"(?:\W*$|[,;:]| (?:es?t|sont|ou|mais|seule?\w*|is|are|and|or|but|only|ones?|two)\b)"
# These words point at another choice when nothing completes them: « l'inverse », not « l'inverse
# de la température ».
_POINTS_BACK = (
    r"\b(?:cela|ceci|ça|inverse(?:ment)?|contraire|pareil|même chose|vice.versa"
    r"|these|those|opposite|reverse|same|other way a?round)(?:\W*$|[,;:])"
)
_IN_A_CHOICE = re.compile(
    r"(?i)^\W*(?:tou(?:t|s|tes)|aucune?|chacune?|ni|l['’](?:une?|autre)|idem|all|none|both|n?either)\b"
    r"|^\W*(?:les?|la|ces|the) (?:deux|trois|quatre|\d)"
    rf"|\b(?:les?|la|des|aux?|deux|trois|the) (?:{_BY_PLACE}|autres|others|former|latter){_NO_NOUN}"
    rf"|^\W*(?:les?|la|ces|the) {_BY_PLACE} \w+\W*$"
    rf"|\bci[- ]?(?:dess|avant|après)|\b(?:above|below|plus haut|dess[o]?us|d['’]avant){_NO_NOUN}"
    rf"|\bqui (?:pr[ée]c[èe]de|suit)|\b{_AN_ANSWER} (?:{_BY_PLACE}|above|below)"
    rf"|{_LABEL}\)?(?:, | ?[&+] ?| (?:et|ou|and|or) )\(?{_LABEL}"
    rf"|^\W*{_LABEL}(?:\\?[.)] | seul| uniquement| only| est | is )"
    rf"|\b(?:la|que|comme|sauf|seule?\w*|as|except|only) \(?(?-i:[A-E1-5])\)?{_NO_NOUN}"
    rf"|{_POINTS_BACK}"
)


def right_place(question: Mapping[str, Any]) -> int:
    return next(place for place, choice in enumerate(question["choices"]) if choice.get("right"))


def giveaway_place(questions: Sequence[Mapping[str, Any]]) -> int | None:
    """The position of most right choices, if the author habitually puts them there, or None.

    Writing the right choice first is GIFT's custom, so the first position counts as a habit even in
    a file with very few questions.
    """
    for place, count in Counter(map(right_place, questions)).most_common(1):
        if count > len(questions) / 2 and (place == 0 or count >= _FEWEST_FOR_A_HABIT):
            return place
    return None


def may_cite_choices(question: Mapping[str, Any]) -> bool:
    """Whether a question may refer to its own choices. A false alarm only prevents a shuffle."""
    choices = [" ".join(choice["text"].split()) for choice in question["choices"]]
    feedback = [choice.get("feedback", "") for choice in question["choices"]]
    texts = [question["text"], question.get("explanation", ""), *choices, *feedback]
    return any(map(_IN_A_CHOICE.search, choices)) or any(map(_IN_ANY_TEXT.search, texts))
