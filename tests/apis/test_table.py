"""The table's versions, names, ranges and defaults, against the packages."""

import inspect
import re
import tomllib
import typing
from importlib.metadata import version
from pathlib import Path

import anthropic
import ollama
import pytest
import torch
import transformers
from mistralai.client.models import ChatCompletionChoiceFinishReason, ChatCompletionRequest
from openai.types.chat import chat_completion, completion_create_params

from quizzes.faq.apis import providers
from tests.apis.calling import call, function

LOCK = tomllib.loads((Path(__file__).parents[2] / "uv.lock").read_text("utf-8"))
ROWS = [
    pytest.param(name, setting, row, id=f"{name}-{setting}")
    for name, provider in providers().items()
    for setting, row in provider.settings.items()
]
HF = providers()["transformers"].settings
OPENAI = providers()["openai"].settings


def accepted(names, provider):
    known = set(inspect.signature(function(names, provider)).parameters)
    if provider == "transformers":
        return known | set(vars(transformers.GenerationConfig()))
    return known


def literals(kind):
    if isinstance(kind, str):
        return {kind}
    return {it for part in typing.get_args(kind) for it in literals(part)}


def openai_says(name):
    source = inspect.getsource(completion_create_params.CompletionCreateParamsBase)
    return " ".join(re.search(rf'(?s)\n    {name}: .*?"""(.*?)"""', source)[1].split())


@pytest.mark.parametrize("provider", providers().values(), ids=providers())
def test_the_version_is_the_one_locked_and_installed(provider):
    locked = [it["version"] for it in LOCK["package"] if it["name"] == provider.package]
    assert locked == [provider.version] == [version(provider.package)]


@pytest.mark.parametrize(("provider", "setting", "row"), ROWS)
def test_a_name_exists_and_a_missing_one_does_not(names, provider, setting, row):
    if row.name is None:
        options = ollama.Options.model_fields if provider == "ollama" else ()
        assert setting not in {*accepted(names, provider), *options}
    elif row.inside:
        # The note on min_p says that the class lacks it.
        assert (row.name in ollama.Options.model_fields) == (row.name != "min_p")
        assert row.name not in accepted(names, provider)
    else:
        assert row.name in accepted(names, provider) or hasattr(transformers, row.name)


def test_the_reasons_for_stopping_exist():
    kinds = {
        "openai": chat_completion.Choice.model_fields["finish_reason"].annotation,
        "anthropic": anthropic.types.StopReason,
        "mistral": ChatCompletionChoiceFinishReason,
    }
    for provider, kind in kinds.items():
        assert providers()[provider].ending.values.keys() <= literals(kind)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "mistral", "ollama"])
def test_the_reason_for_stopping_is_where_the_table_says(names, provider):
    ending = providers()[provider].ending
    assert ending.code.endswith(ending.field)
    *steps, last = ending.code.splitlines()
    scope = {"reply": call(names, provider)}
    exec("\n".join(steps), scope)
    assert eval(last, scope) in ending.values


def test_what_openai_documents():
    for setting in ("temperature", "frequency_penalty", "presence_penalty", "logit_bias"):
        low, high = OPENAI[setting].range
        assert re.search(rf"{low:g}(\.0)? (and|to) {high:g}\b", openai_says(setting))
    assert f"default of `{OPENAI['temperature'].default:g}`" in openai_says("temperature")
    assert f"`{OPENAI['top_p'].default:g}` as the default" in openai_says("top_p")
    assert "can reject `0`" in openai_says("top_p")
    assert "Up to 4 sequences" in openai_says("stop")
    assert "will not contain the stop sequence" in openai_says("stop")
    assert "between 0 and 20" in openai_says("top_logprobs")
    assert "Omit `n` to generate one choice. Newer models reject" in openai_says("n")
    assert "is deprecated" in openai_says("max_tokens")
    assert "reasoning tokens" in openai_says(OPENAI["max_tokens"].name)
    assert "not guaranteed" in openai_says("seed")


def test_what_mistral_advises():
    assert "we recommend between 0.0 and 0.7" in inspect.getsource(ChatCompletionRequest)


def test_transformers_defaults(names, model):
    defaults = transformers.GenerationConfig._get_default_generation_params()
    assert defaults["do_sample"] is False
    for setting, row in HF.items():
        if row.default is not None and setting != "max_tokens":
            assert defaults.get(row.name, 0) == row.default, setting
    with pytest.warns(UserWarning, match="model-agnostic"):
        ids = call(names, "transformers", suppress_tokens=[model.config.eos_token_id])
    assert ids.shape[1] - len("Salut") == HF["max_tokens"].default
    pipeline = transformers.TextGenerationPipeline._default_generation_config
    assert (pipeline.do_sample, pipeline.temperature) == (True, 0.7)


@pytest.mark.parametrize("row", [it for it in HF.values() if it.range], ids=lambda row: row.name)
def test_transformers_ranges(names, row):
    low, high = row.range
    for value in (low, high):
        call(names, "transformers", do_sample=True, max_new_tokens=1, **{row.name: value})
    with pytest.raises(ValueError, match=row.name):
        call(names, "transformers", do_sample=True, max_new_tokens=1, **{row.name: low - 0.1})


def test_transformers_keeps_the_prompt_and_the_stop_sequence(names, tokenizer):
    bias = [[tokenizer.encode("!"), 100.0]]
    options = {"stop_strings": ["!"], "tokenizer": tokenizer, "max_new_tokens": 5}
    ids = call(names, "transformers", sequence_bias=bias, **options)
    assert tokenizer.decode(ids[0]) == "Salut!"


def test_transformers_has_the_lessons_order_of_stages(model):
    config = transformers.GenerationConfig(
        do_sample=True, min_p=0.1, top_p=0.5, top_k=5, temperature=0.5, repetition_penalty=1.1
    )
    stages = [type(it).__name__ for it in model._get_logits_processor(config, 1, device="cpu")]
    expected = ["RepetitionPenalty", "Temperature", "TopK", "TopP", "MinP"]
    assert [it.partition("Logits")[0] for it in stages] == expected


def test_the_repetition_penalty_divides_or_multiplies():
    penalise = transformers.RepetitionPenaltyLogitsProcessor(2.0)
    logits = penalise(torch.tensor([[0, 0, 1]]), torch.tensor([[4.0, -4.0, 4.0]]))
    assert logits.tolist() == [[2, -8, 4]]
