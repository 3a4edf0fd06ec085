import subprocess
import sys

import numpy as np
import pytest

from engine import ModelError, Settings, generate, look_ahead
from engine.llm.model import Description, LlmModel
from engine.llm.save_logits import save_logits
from engine.recorded import FILE, PROMPTS, RecordedModel, load_recorded

NUCLEUS = Settings(temperature=1, top_p=0.9)


def after(prompt):
    return look_ahead(load_recorded(), prompt, NUCLEUS)


class Network:
    """Its tokens are bytes, and its logits depend on the prompt's length."""

    def __init__(self, scale=1):
        self.scale = scale

    def describe(self):
        return Description([bytes([n]) for n in range(256)] + [b"", b"<end>"], {257}, 999, "x")

    def encode(self, prompt):
        return tuple(prompt.encode())

    def logits(self, state, exact):
        return np.random.default_rng(len(state.prompt)).normal(0, self.scale, 258)


@pytest.mark.parametrize("prompt", PROMPTS)
def test_each_prompt_has_the_whole_vocabulary_and_its_own_tokens(prompt):
    model = load_recorded()
    assert len(after(prompt).distribution.base) == len(model.pieces) == 49_152
    assert "".join(model.split(prompt)) == prompt


@pytest.mark.parametrize(
    ("prompt", "favourite", "share"),
    [
        ("Liberté, égalité, fratern", "ité", 0.95),
        ("Il était une", " fo", 0.04),
        ("France : Paris. Italie : Rome. Australie :", " Sydney", 0.42),
        ("Le premier homme sur Mars est Neil", " Armstrong", 0.93),
    ],
)
def test_the_favourites_are_the_live_models(prompt, favourite, share):
    outlook = after(prompt)
    assert outlook.spell(0) == favourite
    assert outlook.distribution.base[0] == pytest.approx(share, abs=0.005)


def test_top_p_keeps_one_token_here_and_thousands_there():
    assert after("Bonjour, comment allez-").distribution.kept == 1
    assert after("Le mot du jour :").distribution.kept == 3245


def test_the_end_token_stops_a_text():
    prompt = "N’hésitez pas à laisser un commentaire. Merci !"
    run = generate(load_recorded(), prompt, Settings(temperature=0))
    assert (run.text, run.finish_reason) == ("", "stop")
    assert run.steps[0].token == "<|endoftext|>"


@pytest.mark.parametrize(
    ("typed", "prompt"),
    [
        ("il e\u0301tait une ", "Il était une"),
        ("Le mot du jour\u202f:", "Le mot du jour :"),
        ("N'hésitez pas à laisser un commentaire. Merci!", PROMPTS[5]),
    ],
)
def test_a_prompt_is_found_as_people_type_it(typed, prompt):
    assert generate(load_recorded(), typed, Settings(max_tokens=1)).prompt == prompt


@pytest.mark.parametrize("prompt", ["", "Phileas Fogg ", "Il était une fois"])
def test_another_prompt_is_refused_with_the_list(prompt):
    with pytest.raises(ModelError, match=r"Choose from: .*Le mot du jour"):
        after(prompt)


@pytest.mark.parametrize("beams", [None, 2])
def test_a_second_token_is_refused(beams):
    with pytest.raises(ModelError, match="only the first token"):
        generate(load_recorded(), "Il était une", Settings(temperature=0, beams=beams))


def test_the_file_is_small_and_read_only_when_needed():
    assert FILE.stat().st_size < 1_000_000
    script = (
        "import sys, engine.recorded as it, quizzes.faq.answers as faq; faq.shipped_answers(); "
        "model = it.load_recorded(); print(len(vars(model).keys() & {'pieces', '_logits'})); "
        "model.predict(0); "
        "print('torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["0", "False"], done.stderr


def test_a_recording_gives_back_the_models_logits(tmp_path):
    live = LlmModel(Network())
    save_logits(live, tmp_path / "it.npz")
    recorded = RecordedModel(tmp_path / "it.npz")
    assert (recorded.pieces, recorded.end_tokens) == (live.pieces, {257})
    for prompt in PROMPTS:
        state = live.begin(prompt, 0)
        candidates = look_ahead(recorded, prompt, NUCLEUS).distribution.candidates
        expected = Network().logits(state, True)[candidates.tokens]
        assert candidates.logits == pytest.approx(expected, abs=0.00051)
        assert recorded.split(prompt) == live.split(prompt)


def test_logits_too_large_to_store_are_refused(tmp_path):
    with pytest.raises(ModelError, match="16 bits"):
        save_logits(LlmModel(Network(scale=100)), tmp_path / "it.npz")
