"""Each error that the replies attribute to a package is provoked in that package."""

import copy
import logging
import socket
import warnings
from contextlib import contextmanager

import anthropic
import ollama
import openai
import pydantic
import pytest
import transformers

from quizzes.faq.apis import error_key, providers
from quizzes.faq.replies import api_replies
from quizzes.shipped import read_shipped
from tests.apis.calling import call

WRITTEN = read_shipped("09/apis/replies.toml", dict[str, list[dict]])["replies"]
FRAGMENTS = [
    *(it for reply in WRITTEN for it in reply.get("errors", ())),
    *(it for api in providers().values() for row in api.settings.values() for it in row.errors),
]
REJECTED = [
    (name, setting, argument)
    for name, provider in providers().items()
    for setting in provider.settings
    for argument in provider.rejected_names(setting)
]
NOT_IN_RESPONSES = (
    "seed stop top_k max_tokens max_completion_tokens frequency_penalty presence_penalty"
)
BAD_GENERATIONS = [
    {"do_sample": True, "temperature": 0.0},
    {"do_sample": True, "temperature": 1e-45},
    {"do_sample": True, "top_k": -1},
    {"do_sample": True, "top_p": -1.0},
    {"do_sample": True, "min_p": 2.0},
    {"temperature": 0.123, "early_stopping": True},
    {"repetition_penalty": 2},
    {"max_new_tokens": 0},
    {"max_length": 2},
    {"max_length": 9, "max_new_tokens": 2},
    {"min_length": 99},
    {"stop_strings": ["."]},
    {"bad_words_ids": [1]},
    {"num_return_sequences": 2},
    {"num_return_sequences": 3, "num_beams": 2},
    {"num_beams": 2, "streamer": object()},
    {"temprature": 1},
]


class Anything(pydantic.BaseModel):
    pass


class Listener(logging.Handler):
    """Collects what the packages raise, warn and log."""

    def __init__(self):
        super().__init__()
        self.heard = []

    def emit(self, record):
        self.heard.append(record.getMessage())

    @contextmanager
    def listening(self):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                yield
            except Exception as error:
                self.heard.append(str(error))
        self.heard += [str(it.message) for it in caught]


def hosted_mistakes(names, unused_port):
    client, chat = names["openai"]["client"], names["openai"]["request"]
    yield lambda: openai.ChatCompletion.create()
    yield lambda: call(names, "openai")["choices"]
    yield lambda: client.chat.completions.parse(**chat, response_format=Anything)
    for name in NOT_IN_RESPONSES.split():
        yield lambda name=name: client.responses.create(model="any", **{name: 1})
    yield lambda: names["anthropic"]["client"].messages.create(**chat)
    yield lambda: call(names, "anthropic", max_tokens=100_000)
    yield lambda: anthropic.types.Message.model_construct().choices
    yield lambda: call(names, "anthropic").content[0].text
    yield lambda: exec("from mistralai import Mistral")
    yield lambda: exec("from mistralai.client import MistralClient")
    yield lambda: ollama.chat(temperature=1)
    yield lambda: ollama.generate(temperature=1)
    yield lambda: ollama.Client(f"127.0.0.1:{unused_port}").chat(**chat)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("OPENAI_API_KEY")
        patch.delenv("ANTHROPIC_API_KEY")
        yield lambda: openai.OpenAI().chat.completions.create(**chat)
        yield lambda: anthropic.Anthropic().messages.create(**chat, max_tokens=1)


def transformers_mistakes(names, model, tokenizer):
    for options in BAD_GENERATIONS:
        yield lambda options=options: call(names, "transformers", **options)
    bare, changed = copy.deepcopy(tokenizer), copy.deepcopy(model)
    bare.pad_token = bare.chat_template = None
    changed.config.temperature = 0.5
    end = tokenizer.eos_token_id
    batch = tokenizer(["a" + tokenizer.eos_token, "ab"], return_tensors="pt")["input_ids"]
    full = tokenizer("a" * 1024, return_tensors="pt")
    yield lambda: bare(["a", "ab"], padding=True)
    yield lambda: bare.apply_chat_template(names["transformers"]["messages"])
    yield lambda: bare("a" * 2000)
    yield lambda: changed.generate(batch)
    yield lambda: model.generate(batch)
    yield lambda: model.generate(batch, pad_token_id=end)
    yield lambda: model.generate(**full, max_new_tokens=2)


@pytest.fixture(scope="module")
def heard(names, model, tokenizer):
    listener, logger = Listener(), logging.getLogger("transformers")
    # Some messages are logged only once in a process, and other tests may have caused them.
    logging.Logger.warning_once.cache_clear()
    logging.Logger.info_once.cache_clear()
    logger.addHandler(listener)
    transformers.logging.set_verbosity_info()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for mistakes in (
            hosted_mistakes(names, unused.getsockname()[1]),
            transformers_mistakes(names, model, tokenizer),
        ):
            for mistake in mistakes:
                with listener.listening():
                    mistake()
    transformers.logging.set_verbosity_warning()
    logger.removeHandler(listener)
    return [error_key(it) for it in listener.heard]


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_a_package_still_says_it(heard, fragment):
    assert any(error_key(fragment) in it for it in heard)


@pytest.mark.parametrize(("provider", "setting", "argument"), REJECTED)
def test_a_wrong_name_is_rejected_and_its_error_finds_the_row(names, provider, setting, argument):
    with pytest.raises((TypeError, ValueError)) as raised:
        call(names, provider, **{argument: 1})
    said = error_key(str(raised.value))
    found = [(len(it), reply) for reply in api_replies() for it in reply.errors if it in said]
    _, reply = max(found, key=lambda it: it[0])
    assert reply.answer.id.endswith(f".{provider}-{setting.removesuffix('_penalty')}")
