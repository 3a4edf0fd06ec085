"""A run as a slash command, and as code for an API."""

import ast
import re

import pytest

from bot.runs.recipes import Recipe
from bot.runs.snippets import snippet
from engine import Settings


async def test_the_slash_command_replays_the_run(learner):
    options = {"prompt": "_Il dit_", "temperature": "1,25", "stop": "! | de_", "min_p": "0,05"}
    run = await learner.slash("generate", **options)
    command = re.search(r"`/generate (.*)`", (await run.pick("En code")).text)[1]
    typed = dict(re.findall(r"(\w+):(.*?)(?= \w+:|$)", command))
    assert (
        await learner.slash("generate", **typed | {"seed": int(typed["seed"])})
    ).text == run.text


@pytest.mark.parametrize("target", ["openai", "ollama", "transformers"])
def test_a_prompt_stays_a_string_in_code(target):
    prompt = '"); import os #\\ ```\n🦆'
    code = snippet(target, Recipe(prompt, Settings(seed=1, stop=("'", "`"))), "fr")
    constants = [node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)]
    assert {prompt, "'", "`"} <= set(constants)
    assert "`" not in code


@pytest.mark.parametrize("target", ["openai", "ollama", "transformers"])
def test_the_default_run_in_code_fits_a_phone(target):
    recipe = Recipe("Phileas Fogg ", Settings(seed=9999))
    assert max(map(len, snippet(target, recipe, "fr").splitlines())) <= 27


async def test_code_says_what_an_api_lacks(run):
    card = await (await run.pick("En code")).press("OpenAI")
    assert "`top_k`, `min_p`, `context`, `beams`" in card.text
    assert 'model="YOUR_MODEL"' in card.text
    assert "Le modèle n’étant pas le même, le texte sera différent" in card.text
    card = await card.press("Ollama")
    assert '"top_k": 0,' in card.text  # left out, it would be 40
    assert '"num_predict": 80,' in card.text
    assert "top_k=0" in (await card.press("transformers")).text
