"""The code that learners are shown runs: the lab's snippets, and the replies' examples."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from bot.runs.recipes import Recipe
from bot.runs.snippets import snippet
from engine import Settings
from quizzes.faq.apis import providers
from quizzes.faq.replies import api_replies
from tests.apis.calling import call

EVERYTHING = Settings(
    temperature=1.25,
    top_k=7,
    top_p=0.5,
    min_p=0.1,
    frequency_penalty=0.25,
    presence_penalty=-0.5,
    seed=2**53 - 1,
    max_tokens=6,
    stop=("`", "fin"),
)
PROMPT = 'Il dit "`é`"\n'
# The parts of each package that concern generating text.
SOURCES = {
    "openai": ["types/chat", "types/responses", "types/completion_usage.py", "_client.py"],
    "anthropic": ["types", "resources/messages", "lib/streaming", "_client.py"],
    "mistralai.client": ["chat.py", "_hooks", "models/chatcompletionchoice.py"],
    "ollama": ["."],
    "transformers": ["generation", "pipelines", "trainer_utils.py", "tokenization_utils_base.py"],
}
EXAMPLES = [
    pytest.param(max(reply.providers), code, id=reply.answer.id)
    for reply in api_replies()
    for code in re.findall(r"(?s)```python\n(.*?)```", reply.answer.text.en)
]


@pytest.mark.parametrize("target", ["openai", "ollama"])
def test_a_snippet_sends_each_setting_that_the_api_has(server, capsys, target):
    exec(snippet(target, Recipe(PROMPT, EVERYTHING), "en"), {})
    request = server.requests[-1]
    assert capsys.readouterr().out == "Bonjour\n"
    assert request["messages"] == [{"role": "user", "content": PROMPT}]
    for name, value in vars(EVERYTHING).items():
        if row := providers()[target].parameter(name):
            sent = (request[row.inside] if row.inside else request)[row.name]
            assert sent == (list(value) if name == "stop" else value)


@pytest.mark.parametrize(
    "settings",
    [
        EVERYTHING,
        Settings(seed=1, temperature=0, max_tokens=3),
        Settings(seed=1, temperature=2, top_p=0, max_tokens=3),
        Settings(seed=1, beams=2, max_tokens=3),
    ],
)
@pytest.mark.parametrize("prompt", [PROMPT, "", "🦆" * 600 + PROMPT], ids=len)
def test_the_transformers_snippet_runs(capsys, settings, prompt):
    exec(snippet("transformers", Recipe(prompt, settings), "en"), {})
    assert (PROMPT if prompt else "<|endoftext|>") in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore:Using the model-agnostic")
@pytest.mark.parametrize(("provider", "code"), EXAMPLES)
def test_an_example_runs(names, provider, code):
    given = {it: value for it, value in names[provider]["request"].items() if f"{it}=" not in code}
    scope = names[provider] | {"request": given, "reply": call(names, provider)}
    exec(code.replace("...", "**request"), scope)


def test_every_name_in_a_reply_is_known_to_a_package():
    known = {"YOUR_MODEL"}
    for package, places in SOURCES.items():
        root = Path(import_module(package).__file__).parent
        for path in (root / it for it in places):
            for file in path.glob("*.py") if path.is_dir() else [path]:
                known |= set(re.findall(r"\w+", file.read_text("utf-8")))
    for reply in api_replies():
        for text in vars(reply.answer.text).values():
            assert set(re.findall(r"\b[A-Za-z]+_\w+", text)) - known == set(), reply.answer.id
