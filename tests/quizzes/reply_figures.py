"""What the tests of the replies' figures and of their code share."""

import numpy as np

from engine import Settings, load_model, look_ahead
from engine.settings import TABLE_PROMPT
from quizzes.faq.replies import shipped_replies

TEXTS = {reply.answer.id: reply.answer.text for reply in shipped_replies()}
MODEL = load_model("verne")


def after_r(**changes):
    """The chances of the tokens that are kept after the lesson's `r`."""
    settings = Settings(**{"temperature": 1, "top_p": 1, "context": 1} | changes)
    distribution = look_ahead(MODEL, TABLE_PROMPT, settings).distribution
    return distribution.final[: distribution.kept]


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum()
