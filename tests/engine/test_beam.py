import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.counts import count_text
from engine import Settings, beam_search, generate
from engine.count_model import CountModel
from tests import strategies
from tests.engine.reference import followers


def every_path(model, prompt, settings, written="", probability=1.0):
    if any(stop in written for stop in settings.stop) or len(written) == settings.max_tokens:
        yield written, probability
        return
    counts = followers(model, prompt + written, settings.context)
    for token, count in counts.items():
        share = count / sum(counts.values())
        yield from every_path(model, prompt, settings, written + token, probability * share)


@given(st.text("ab.", min_size=3, max_size=30), st.integers(0, 2), st.sampled_from([(), ".", "ab"]))
def test_a_wide_enough_beam_is_exhaustive_search(text, context, stop):
    model = CountModel("tiny", count_text(text, 2))
    settings = Settings(max_tokens=4, context=context, stop=stop)
    beams = beam_search(model, "a", settings, 3**4)
    found = {
        b.ending.text + (b.ending.stop_sequence or ""): math.exp(b.log_probability) for b in beams
    }
    assert found == pytest.approx(dict(every_path(model, "a", settings)))
    assert list(found.values()) == pytest.approx(sorted(found.values(), reverse=True))


def test_two_paths_find_the_best_that_greedy_misses():
    model = CountModel("tiny", count_text("xab xac xad xef xef ", 2))
    settings = Settings(max_tokens=2, context=2, temperature=0)
    best, probability = max(every_path(model, "x", settings), key=lambda path: path[1])
    assert (best, probability) == ("ef", 0.4)
    assert generate(model, "x", settings).text == "ab"
    assert generate(model, "x", Settings(max_tokens=2, context=2, beams=2)).text == best


@given(strategies.prompts, strategies.settings)
def test_one_path_is_greedy_whatever_the_sampling_settings(verne, prompt, settings):
    [path] = beam_search(verne, prompt, settings, 1)
    plain = Settings(
        temperature=0, max_tokens=settings.max_tokens, stop=settings.stop, context=settings.context
    )
    run = generate(verne, prompt, plain)
    assert (path.ending.text, path.ending.finish_reason) == (run.text, run.finish_reason)
    logs = [math.log(step.distribution.base[step.rank]) for step in run.steps]
    assert path.log_probability == pytest.approx(sum(logs))
