"""Telling apart the questions of one message."""

import re

from quizzes.faq.spelling import CHARACTERS_READ, words_of

_MOST_QUESTIONS = 3
_FEWEST_WORDS = 2
_OPENING = (
    r"c(?:['’ ]?est)? (?:quoi|koi)|qu['’ ]?est.ce|est.ce qu|pourquoi|pk|pq|comment|combien"
    r"|[àa] quoi|[çc]a (?:sert|veut)|quel(?:le)?s?\b|o[ùu] est|que (?:fait|veut|signifie)"
    r"|what|why|how|which|where|(?:does|can|is) (?:it|i|the|there)\b"
)
_AND = r"(?:et|and|also|sinon|aussi|au fait|au passage|par ailleurs|btw)\b[ ,]*"
# A question ends at its question mark, where "and" leads to the opening of another, or at « 2) ».
_BETWEEN = re.compile(
    rf"(?<=\?)[\s!]*(?!\?)|(?:\b{_AND}){{1,3}}(?={_OPENING})|, (?:{_AND})+(?=[^,.]*\?)"
    r"|\s[23][)/] ",
    re.IGNORECASE,
)
# What comes before the first of several questions: « Deux questions : 1) ».
_ANNOUNCEMENT = re.compile(
    r"^(?:.{0,40}\b(?:deux|trois|two|three|[23]) (?:\w+ )?(?:questions|things)\W*)?(?:1[)/] )?",
    re.IGNORECASE,
)
_ASKS = re.compile(rf"\?\s*$|^{_AND}|\b(?:{_OPENING}|diff(?:[ée]rence)?\b)", re.IGNORECASE)


def questions_in(message: str) -> list[str]:
    """The message's questions, if it has two or three. A statement joins the question before it."""
    questions: list[str] = []
    for part in _BETWEEN.split(_ANNOUNCEMENT.sub("", message[:CHARACTERS_READ])):
        if questions and not (_ASKS.search(part) and len(words_of(part)) >= _FEWEST_WORDS):
            questions[-1] += f" {part}"
        else:
            questions.append(part)
    return questions if 1 < len(questions) <= _MOST_QUESTIONS else []
