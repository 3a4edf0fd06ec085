"""The engine beside transformers itself. These need the `llm` extra, and download two models."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product

import numpy as np
import pytest
import torch
import transformers as hf

from bot.config import Config
from bot.llm.process import RemoteNetwork
from bot.runs.recipes import Recipe
from bot.runs.snippets import snippet
from engine import ModelError, Settings, generate, look_ahead
from engine.llm import load_llm
from engine.llm.model import State
from engine.model import write
from tests.journeys.harness import World

NAMES = ["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]
PROMPTS = ["Phileas Fogg", "Le tour du monde en", "The capital of France is"]


@pytest.fixture(scope="module", params=NAMES)
def pair(request):
    name = request.param
    theirs = hf.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    return load_llm(name), hf.AutoTokenizer.from_pretrained(name), theirs


@pytest.mark.parametrize("prompt", PROMPTS)
def test_the_greedy_text(pair, prompt):
    ours, tokenizer, theirs = pair
    inputs = tokenizer(prompt, return_tensors="pt")
    expected = theirs.generate(**inputs, do_sample=False, max_new_tokens=25)[
        0, inputs.input_ids.shape[1] :
    ]
    run = generate(ours, prompt + " ", Settings(temperature=0, max_tokens=25, stop=()))
    assert list(run.tokens) == expected.tolist()
    assert run.text == tokenizer.decode(
        expected, skip_special_tokens=True, clean_up_tokenization_spaces=False
    )


@pytest.mark.parametrize("prompt", PROMPTS[:2])
def test_kept_sets_and_probabilities(pair, prompt):
    ours, tokenizer, theirs = pair
    ids = tokenizer(prompt, return_tensors="pt").input_ids
    with torch.inference_mode():
        # In float32, a total over 50,000 tokens drifts by more than a tail token weighs.
        logits = theirs(ids, logits_to_keep=1).logits[:, -1].double()
    for t, k, p, m in product((0.3, 1.0, 1.7), (0, 1, 40), (0.5, 0.9, 1.0), (0.0, 0.05)):
        stages = [hf.TemperatureLogitsWarper(t)]
        stages += [hf.TopKLogitsWarper(k)] if k else []
        stages += [hf.TopPLogitsWarper(p)] if p < 1 else []
        stages += [hf.MinPLogitsWarper(m)] if m else []
        scores = hf.LogitsProcessorList(stages)(ids, logits)[0]
        expected, kept = scores.softmax(-1).numpy(), np.flatnonzero(scores.isfinite().numpy())
        distribution = look_ahead(
            ours, prompt, Settings(temperature=t, top_k=k, top_p=p, min_p=m)
        ).distribution
        mine = distribution.tokens[: distribution.kept]
        assert len(mine) == len(kept), (t, k, p, m)
        # Which of two tied tokens sits on the edge is each side's own choice.
        assert len(set(logits[0, np.setxor1d(mine, kept)].tolist())) <= 1
        np.testing.assert_allclose(
            distribution.final, np.sort(expected)[::-1], rtol=1e-4, atol=1e-12
        )


def test_pieces_make_whole_characters(pair):
    ours, tokenizer, _ = pair
    text = "Ça, À toi : « œuf » 🦆\n語"
    tokens = tokenizer.encode(text)
    assert write(ours, tokens) == text
    assert all(text.startswith(write(ours, tokens[:size])) for size in range(len(tokens)))


def test_a_seed_gives_its_text_whatever_was_read_before(pair):
    ours = pair[0]
    settings = Settings(temperature=2, top_p=1, seed=5, max_tokens=12, stop=())
    first = generate(ours, "Il était", settings)
    ours._network._known.clear()
    ours._network._readers.clear()
    assert [step.token_id for step in first.steps] == list(first.tokens)
    assert generate(ours, "Il était", settings).tokens == first.tokens


def test_threads_can_share_the_network(pair):
    ours, settings = pair[0], Settings(seed=3, max_tokens=6, stop=())
    expected = [generate(ours, prompt, settings).tokens for prompt in PROMPTS]
    ours._network._known.clear()
    with ThreadPoolExecutor(3) as threads:
        runs = threads.map(lambda prompt: generate(ours, prompt, settings), PROMPTS)
        assert [run.tokens for run in runs] == expected


def test_a_model_that_ignores_the_cache_is_refused(pair, monkeypatch):
    ours, _, theirs = pair
    monkeypatch.setattr(ours._network, "_model", lambda ids, **ignored: theirs(ids))
    with pytest.raises(ModelError, match="key-value cache"):
        generate(ours, "Sans mémoire", Settings(max_tokens=2))


def test_the_end_token_stops_the_text():
    chat = "<|im_start|>user\nSay yes.<|im_end|>\n<|im_start|>assistant\n"
    run = generate(load_llm(NAMES[1]), chat, Settings(temperature=0, stop=()))
    assert (run.finish_reason, run.stop_sequence, run.steps[-1].token) == (
        "stop",
        None,
        "<|im_end|>",
    )
    assert "<|" not in run.text


@pytest.mark.parametrize(
    "settings",
    [Settings(seed=2**53 - 1, min_p=0.1, max_tokens=4), Settings(seed=1, beams=2, max_tokens=4)],
)
def test_the_transformers_snippet_runs(settings, capsys):
    exec(snippet("transformers", Recipe("Phileas `Fogg`", settings), "en"), {})
    assert "Phileas `Fogg`" in capsys.readouterr().out


def test_the_transformers_snippet_leaves_out_the_final_space(capsys):
    settings = Settings(temperature=0, seed=1, max_tokens=8, stop=())
    exec(snippet("transformers", Recipe("Phileas Fogg ", settings), "en"), {})
    expected = generate(load_llm(NAMES[0]), "Phileas Fogg ", settings).text
    assert capsys.readouterr().out == f"Phileas Fogg{expected}\n"


def test_the_transformers_snippet_keeps_the_end_of_a_prompt_that_is_too_long(capsys):
    recipe = Recipe("🦆" * 600 + " The end", Settings(seed=1, max_tokens=3, stop=()))
    exec(snippet("transformers", recipe, "en"), {})
    assert "🦆 The end" in capsys.readouterr().out


def test_a_folder_without_a_model_is_one_clear_error(tmp_path):
    with pytest.raises(ModelError, match="could not be loaded"):
        load_llm(str(tmp_path))


def test_the_worker_comes_back_after_being_killed():
    with closing(RemoteNetwork(NAMES[0])) as network:
        state = State(network.encode("Bonjour"), ())
        before = network.logits(state, True)
        os.kill(network._worker_id, signal.SIGKILL)
        with pytest.raises(ModelError, match="died"):
            network.logits(state, True)
        assert (network.logits(state, True) == before).all()


async def test_the_lab_on_a_real_model(tmp_path):
    async with World(Config(data_dir=tmp_path, llm=NAMES[0])) as world:
        run = await world.people[0].slash("generate", model="llm", seed=42, max_tokens=12)
        assert "Espace final retiré" in run.text
        for view, shown in {
            "Pourquoi": "de chances",
            "décodeur": "token 1",
            "Même seed": "**B · T 1**",
            "faisceau": "4 pistes",
            "LLM": "50 257",
        }.items():
            run.put_back()
            assert shown in (await run.pick(view)).text
