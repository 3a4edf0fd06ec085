"""The table of APIs and its replies, as data. tests/apis checks them against the packages."""

import re
from itertools import permutations

import pytest

from quizzes.faq.apis import error_key, providers, providers_in
from quizzes.faq.replies import api_replies, shipped_replies

REPLIES = {reply.answer.id: reply for reply in api_replies()}
each_reply = pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Avec l’API d’OpenAI", "openai"),
        ("sur GPT-4o-mini", "openai"),
        ("gpt5 puis o3", "openai"),
        ("l'api de chatgpt", "openai"),
        ("OPENAI_API_KEY", "openai"),
        ("claude-sonnet-4-5", "anthropic"),
        ("Haiku 4.5 ou Mistral Large ?", "anthropic mistral"),
        ("from mistralai import Mistral", "mistral"),
        ("ollama run mistral", "ollama"),
        ("num_ctx", "ollama"),
        ("out = model.generate(**x)", "transformers"),
        ("mistral sur HF", "transformers"),
        ("la lib transformers", "transformers"),
        ("generate(ids) puis pipeline('x')", "transformers"),
        ("gpt2 sur Colab", "transformers"),
        ("ChatOpenAI(temperature=0)", "openai"),
        ('curl /api/generate -d {"model": "mistral"}', "ollama"),
        ('client.generate(model="mistral", options={"seed": 1})', "ollama"),
        ("FROM mistral dans mon Modelfile", "ollama"),
        ("mistral:latest", "ollama"),
        ("/generate et le pipeline de la leçon", ""),
        ("Mistral-7B-Instruct chez moi", ""),
        ("mon llama", ""),
        ("ChatGPT tire au sort ?", ""),
        ("GPT-2 et gpt2", ""),
        ("les transformers de la leçon 7", ""),
        ("le transformer écrit un sonnet ou un haiku", ""),
        ("Claude Shannon et Jean-Claude", ""),
    ],
)
def test_the_providers_that_a_message_names(message, expected):
    assert providers_in(message) == set(expected.split())


@pytest.mark.parametrize("name", providers())
def test_a_provider_is_found_by_each_of_its_words_and_has_every_row(name):
    assert all(providers_in(word) == {name} for word in providers()[name].words)
    assert providers()[name].settings.keys() == providers()["openai"].settings.keys()


def test_a_row_becomes_a_reply():
    text = REPLIES["cut-off.ollama-max_tokens"].answer.text.en
    assert "put `num_predict` in `options`. Default: −1," in text
    assert 'options={\n    "num_predict": 200})' in text
    assert text.endswith(f"`ollama {providers()['ollama'].version}`")
    assert "no parameter to set the seed" in REPLIES["seed.anthropic-seed"].answer.text.en
    assert set(REPLIES) <= {reply.answer.id for reply in shipped_replies()}


@each_reply
def test_a_reply_holds_for_the_providers_that_its_phrasings_name(reply):
    assert reply.providers and reply.providers <= providers().keys()
    for phrasing in reply.answer.phrasings:
        named = providers_in(phrasing)
        assert not named or named & reply.providers, phrasing


@each_reply
def test_a_reply_names_no_hosted_model_and_its_code_fits_a_phone(reply):
    for text in vars(reply.answer.text).values():
        assert not re.search(r"(?i)gpt-\d|sonnet|opus|haiku|mistral.(large|small)|\$\{", text)
        for code in re.findall(r"(?s)```\w*\n(.*?)\n```", text):
            assert len(code.splitlines()) < 8
            assert max(map(len, code.splitlines())) <= 31


@each_reply
def test_a_pasted_error_leads_to_the_reply_that_lists_it(reply):
    for phrasing in map(error_key, reply.answer.phrasings):
        found = [
            (len(it), name)
            for name, other in REPLIES.items()
            for it in other.errors
            if it in phrasing
        ]
        assert not found or max(found)[1] == reply.answer.id, phrasing


def test_no_error_belongs_to_two_replies():
    for one, other in permutations(REPLIES.values(), 2):
        assert not set(one.errors) & set(other.errors)
