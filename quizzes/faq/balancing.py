"""Giving an answer that has two or three phrasings the weight of one that has dozens."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from quizzes.faq.features import Vector, Vocabulary
from quizzes.faq.spelling import stem

ENOUGH_EXAMPLES = 30
_SAME_TOPIC = 0.12  # a cosine


class Example(NamedTuple):
    words: list[str]
    vector: Vector


def balanced(
    answers: Sequence[list[Example]], off_topic: list[Example], vocabulary: Vocabulary
) -> tuple[list[list[Example]], list[Example]]:
    """Each answer's examples, filled out if few, and what is still off topic beside them."""
    answers_using = Counter(it for examples in answers for it in _stems(examples))
    filled = []
    for examples in answers:
        if 0 < len(examples) < ENOUGH_EXAMPLES:
            # Alone, the words that no other answer uses cannot lean on « c'est quoi ».
            own = ([word for word in it.words if answers_using[stem(word)] == 1] for it in examples)
            examples = examples + [Example(it, vocabulary.vector(it)) for it in own if it]
            off_topic = _unlike(examples, off_topic, len(vocabulary))
            examples *= ceil(ENOUGH_EXAMPLES / len(examples))
        filled.append(examples)
    return filled, off_topic


def _stems(examples: list[Example]) -> set[str]:
    return {stem(word) for example in examples for word in example.words}


def _unlike(examples: list[Example], others: list[Example], features: int) -> list[Example]:
    centre = np.zeros(features, np.float32)
    for _, (columns, values) in examples:
        centre[columns] += values
    centre /= np.linalg.norm(centre)
    return [it for it in others if it.vector.values @ centre[it.vector.columns] < _SAME_TOPIC]
