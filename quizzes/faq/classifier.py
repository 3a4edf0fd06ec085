"""Multinomial logistic regression on sparse vectors."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.sampler import softmax
from quizzes.faq.features import Vector

# One for each pass. The last is small, so that the order of the examples does not settle a tie.
_LEARNING_RATES = (6.0, 4.0, 2.0, 0.5)


def fit(classes: Sequence[Sequence[Vector]], features: int) -> NDArray[np.float32]:
    """A weight for each feature and class, by gradient descent on the classes' examples."""
    examples = [(vector, label) for label, group in enumerate(classes) for vector in group]
    weights = np.zeros((features, len(classes)), np.float32)
    rng = Random(0)
    for rate in _LEARNING_RATES:
        rng.shuffle(examples)
        # One at a time: batches wake BLAS's threads, which crawl on a busy machine.
        for (columns, values), label in examples:
            used = weights.take(columns, axis=0)
            errors = softmax(values.dot(used))
            errors[label] -= 1
            used -= np.multiply.outer(values, rate * errors)
            weights[columns] = used
    return weights
