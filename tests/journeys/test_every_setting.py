"""A setting that the engine declares reaches every interface."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cli import main
from bot.runs.recipes import Draft, Recipe
from bot.runs.snippets import flag, lacking, shell_command, snippet
from bot.runs.user_input import as_typed
from bot.runs.wording import short_name
from engine.settings import DEFAULTS, SETTINGS
from tests.journeys.harness import Form

pytestmark = pytest.mark.parametrize("name", SETTINGS)


@pytest.fixture
def recipe(name):
    """With that one setting off its default."""
    allowed = SETTINGS[name].range
    value = ("xy",) if allowed is None else 5 if allowed.whole else 0.37 * allowed.high
    return Recipe("a", replace(DEFAULTS, **{name: value}))


async def test_in_discord(learner, name, recipe):
    value, typed = getattr(recipe.settings, name), as_typed(Draft(recipe), name, "fr")
    card = await learner.slash("generate", **{name: value if isinstance(value, int) else typed})
    assert f"{short_name(name).fr} {typed}" in card.text.replace("`", "")
    forms = [await card.press_id(it) for it in card.ids if it.startswith("edit:")]
    assert all(isinstance(form, Form) for form in forms)
    assert any(typed in text.split(" ; ") for form in forms for text in form.values.values())
    assert f"{name}:{typed}" in snippet("slash", recipe, "fr")


def test_in_the_terminal(capsys, name, recipe):
    command = shell_command(recipe)
    assert flag(name) in command
    assert main([*shlex.split(command)[1:], "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)["settings"][name]
    assert shown == json.loads(json.dumps(getattr(recipe.settings, name)))


@pytest.mark.parametrize("target", ["openai", "ollama", "transformers"])
def test_another_api_gets_it_or_is_said_to_lack_it(name, recipe, target):
    passed_on = snippet(target, recipe, "en") != snippet(target, Recipe("a", DEFAULTS), "en")
    assert passed_on != (name in lacking(target))


def test_in_the_manual(name):
    assert f"`{name}`" in (Path(__file__).parents[2] / "docs" / "engine.md").read_text("utf-8")
