import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from corpus.counts import count_text
from engine import (
    ModelError,
    SettingError,
    Settings,
    count_model,
    generate,
    generate_many,
    load_model,
    look_ahead,
)
from engine.count_model import CountModel
from engine.distribution import Candidates
from engine.model import Capabilities, Prediction
from tests import strategies
from tests.engine.reference import reference_run

FOGG = "Phileas Fogg "
GREEDY = Settings(temperature=0)


@given(strategies.prompts, strategies.settings)
@example(FOGG, Settings(temperature=1, top_p=0.5, seed=3, max_tokens=1000, stop=(), context=4))
def test_the_engine_agrees_with_a_plain_reading_of_the_rules(verne, prompt, settings):
    run = generate(verne, prompt, settings)
    assert (run.text, run.finish_reason) == reference_run(verne, prompt, settings)


@given(strategies.prompts, strategies.settings)
def test_the_records_explain_the_text(verne, prompt, settings):
    run = generate(verne, prompt, settings)
    assert "".join(step.token for step in run.steps) == run.text + (run.stop_sequence or "")
    assert all(step.drawn and step.probability > 0 for step in run.steps)
    alone, last = run.step(len(run.tokens) - 1), run.steps[-1]
    assert (alone.draw, alone.rank, alone.probability) == (last.draw, last.rank, last.probability)


@given(strategies.prompts, strategies.settings)
def test_many_runs_are_the_single_runs(verne, prompt, settings):
    seeds = [settings.seed, *range(40)]
    singles = [generate(verne, prompt, replace(settings, seed=seed)) for seed in seeds]
    assert generate_many(verne, prompt, settings, iter(seeds)) == singles


@pytest.mark.parametrize("settings", [Settings(top_p=0), Settings(top_k=1, temperature=2)])
def test_filters_that_keep_one_token_are_greedy(verne, settings):
    assert generate(verne, FOGG, settings).text == generate(verne, FOGG, GREEDY).text


def test_seed_zero_is_a_seed(verne):
    runs = [generate(verne, FOGG, Settings(seed=0)) for _ in range(3)]
    assert {(run.seed, run.text) for run in runs} == {(0, runs[0].text)}


def test_a_random_seed_is_short_and_replays(verne):
    run = generate(verne, FOGG)
    assert run.seed < 10_000
    assert generate(verne, FOGG, Settings(seed=run.seed)).text == run.text


def test_a_position_has_one_draw_whatever_the_settings(verne):
    cold, hot = (generate(verne, FOGG, Settings(temperature=t, seed=7, stop=())) for t in (0, 2))
    assert [step.draw for step in cold.steps] == [step.draw for step in hot.steps]


@pytest.mark.parametrize(
    ("stop", "max_tokens", "text", "reason"),
    [
        ("Fogg", 5, "et de", "length"),  # in the prompt only
        (" et", 5, "et de", "length"),  # across the prompt's end
        ("de", 5, "et ", "stop"),  # completes on the last allowed token
        ("de", 4, "et d", "length"),  # its first half is returned
        (("la", "de la"), 80, "et ", "stop"),  # two complete together
        ("e", 80, "", "stop"),
    ],
)
def test_stopping(verne, stop, max_tokens, text, reason):
    run = generate(verne, FOGG, replace(GREEDY, stop=stop, max_tokens=max_tokens))
    assert (run.text, run.finish_reason) == (text, reason)


def test_a_curly_apostrophe_stops_as_a_straight_one(verne):
    assert generate(verne, FOGG, Settings(seed=42, stop="’")).text == "seraille passeparty, qu"


def test_prompts_take_the_corpus_forms(verne):
    assert generate(verne, " l’e\u0301te\u0301\u00a0a\r\nb\n").prompt == " l'été a b "


def test_an_unknown_character_backs_off(verne):
    outlook = look_ahead(verne, "a😀e", Settings())
    assert (outlook.backed_off, outlook.prediction.context) == (True, "e")
    assert verne.unknown_characters("a😀e😀") == "😀"


def test_a_context_seen_only_at_the_very_end_backs_off():
    model = CountModel("tiny", count_text("abz", 3))
    assert look_ahead(model, "abz", Settings()).prediction.context == ""


def test_a_context_longer_than_the_model_holds_is_refused(verne):
    with pytest.raises(SettingError, match="from 0 to 5"):
        generate(verne, FOGG, Settings(context=6))


def test_an_unknown_model_lists_the_known_ones():
    with pytest.raises(ModelError, match="verne"):
        load_model("../verne")


def test_asking_for_the_llm_points_to_its_loader():
    with pytest.raises(ModelError, match="load_llm"):
        load_model("LLM")


def test_records_print_in_one_short_line(verne):
    run = generate(verne, "Passepar", Settings(seed=1, max_tokens=1000, stop=()))
    table = look_ahead(verne, "Passepar", Settings(temperature=1, top_k=3, top_p=1, context=1))
    assert repr(table).startswith("<Outlook 'e' 49.9%, ' ' 28.3%, 'a' 21.7%; 3 of ")
    assert run.text[:50] in repr(run)
    assert f"{run.steps[0].token!r}, probability" in repr(run.steps[0])
    assert max(len(repr(it)) for it in (run, run.steps[0], table.distribution, verne)) < 170


def test_a_prefix_replaces_the_first_draws(verne):
    run = generate(verne, FOGG, GREEDY, prefix=[verne.counts.token_ids["s"]])
    assert run.text == "s" + generate(verne, FOGG + "s", GREEDY).text[: len(run.text) - 1]
    assert [step.drawn for step in run.steps[:2]] == [False, True]


class Scripted:
    """A subword model that writes its pieces in order, then its end token."""

    capabilities = Capabilities()

    def __init__(self, *pieces):
        self.pieces, self.end_tokens = [*pieces, b"<end>"], {len(pieces)}

    def normalise(self, prompt):
        return prompt

    def begin(self, prompt, context):
        return 0

    def advance(self, state, token, context):
        return state + 1

    def transitions(self, context):
        return None

    def predict(self, state):
        counts = [1000 if token == state else 1 for token in range(len(self.pieces))]
        return Prediction(Candidates.from_counts(counts))


@pytest.mark.parametrize(
    ("max_tokens", "stop", "text", "reason"),
    [
        (9, (), "Ça À toi", "stop"),
        (4, (), "Ça À toi", "stop"),  # the end token is the last allowed one
        (2, (), "Ça ", "length"),  # half a character is left out
        (9, "À t", "Ça ", "stop"),  # the stop sequence ends inside a token
    ],
)
def test_subwords_give_whole_characters(max_tokens, stop, text, reason):
    model = Scripted(b"\xc3", b"\x87a \xc3", b"\x80 toi")
    run = generate(model, "", replace(GREEDY, max_tokens=max_tokens, stop=stop))
    assert (run.text, run.finish_reason) == (text, reason)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({}, "end_token"), ({"stop": "b"}, "stop_sequence"), ({"max_tokens": 1}, "limit")],
)
def test_an_ending_gives_its_cause(changes, cause):
    assert generate(Scripted(b"a", b"b"), "", replace(GREEDY, **changes)).ending.cause == cause


def test_many_beam_runs_are_the_single_one(verne):
    settings = Settings(beams=3, seed=5)
    assert generate_many(verne, FOGG, settings, [5]) == [generate(verne, FOGG, settings)]


class Untabled(CountModel):
    """As a corpus with too many contexts for a table."""

    def transitions(self, context):
        return None


@given(strategies.prompts, strategies.settings)
def test_a_model_writes_the_same_without_its_table(verne, prompt, settings):
    untabled = Untabled("verne", verne.counts)
    expected = [run.tokens for run in generate_many(verne, prompt, settings, range(8))]
    assert [run.tokens for run in generate_many(untabled, prompt, settings, range(8))] == expected
    assert generate(untabled, prompt, settings.with_seed(0)).tokens == expected[0]


@given(st.text("ab .é", min_size=1, max_size=40), st.text("ab z", max_size=6), strategies.settings)
def test_any_corpus_backs_off_by_the_rules(text, prompt, settings):
    model = CountModel("tiny", count_text(text, 5))
    for run in generate_many(model, prompt, settings, range(3)):
        assert (run.text, run.finish_reason) == reference_run(model, prompt, run.settings)


@pytest.mark.parametrize("seeds", [[], [5], range(513)])
def test_batches_of_any_size(verne, seeds):
    settings = Settings(max_tokens=12, stop=" ")
    singles = [generate(verne, FOGG, settings.with_seed(seed)) for seed in seeds]
    assert generate_many(verne, FOGG, settings, seeds) == singles


@pytest.mark.parametrize("kind", [CountModel, Untabled])
def test_threads_can_share_a_model(verne, kind, monkeypatch):
    each = [Settings(seed=n, context=n % 6, presence_penalty=n % 4 // 3) for n in range(48)]
    expected = [generate(verne, FOGG, settings).text for settings in each]
    monkeypatch.setattr(count_model, "_BYTES_OF_PREDICTIONS", 10_000)
    fresh, interval = kind("verne", verne.counts), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(lambda it: generate(fresh, FOGG, it).text, each)) == expected
    finally:
        sys.setswitchinterval(interval)
