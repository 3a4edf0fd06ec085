"""The Python that the replies on sampling show does what they say."""

import random
import re

import numpy as np
import pytest

from tests.quizzes.reply_figures import TEXTS, after_r, softmax


def code_of(reply_id, **names):
    """Runs a reply's snippet, and returns the names that it defines."""
    text = TEXTS[reply_id]
    (code,) = {re.search(r"(?s)```python\n(.*?)```", it)[1] for it in (text.fr, text.en)}
    exec(code, names)
    return names


def test_the_softmax_snippet_survives_large_logits():
    assert code_of("softmax.python")["softmax"]([1003, 1001]) == pytest.approx(softmax([3, 1]))


@pytest.mark.parametrize("temperature", [0, 0.001])
def test_the_temperature_snippet_picks_the_favourite_when_cold(temperature):
    assert code_of("temperature-maths.python")["pick"]([1, 3, 0], temperature) == 1


def test_the_draw_snippet_prints_one_of_its_tokens():
    printed = []
    names = code_of("sampling.python", print=printed.append)
    assert printed[0] in names["tokens"]


def test_the_loop_snippet_stops_at_the_end_token():
    def model(text):
        return ["a", "<end>"], [len(text) < 3, len(text) >= 3]

    given = {"prompt": "b", "max_tokens": 9, "end_token": "<end>", "random": random}
    assert code_of("autoregressive.python", model=model, **given)["text"] == "baa"


def test_the_top_p_snippet_keeps_the_engines_nucleus():
    names = code_of("top-p.python", np=np, probs=after_r()[::-1], p=0.5)
    assert names["q"] == pytest.approx(after_r(top_p=0.5))
    assert names["token"] in names["kept"]
