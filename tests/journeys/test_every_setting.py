"""A setting that the engine declares reaches every interface."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cli import main
from bot.runs.recipes import Draft, Recipe
from bot.runs.snippets import flag, lacking, shell_command, snippet
from bot.runs.user_input import PENALTIES, as_typed
from bot.runs.wording import short_name
from bot.ui.settings import SHAPING
from engine.settings import DEFAULTS, RANGES, SETTINGS
from quizzes.faq.apis import providers
from quizzes.faq.settings_in_question import settings_in
from tests.journeys.harness import Form

every_setting = pytest.mark.parametrize("name", SETTINGS)
every_stage = pytest.mark.parametrize("name", SHAPING)


@pytest.fixture
def recipe(name):
    """With that one setting off its default."""
    allowed = SETTINGS[name].range
    value = ("xy",) if allowed is None else 5 if allowed.whole else 0.77 * allowed.high
    return Recipe("a", replace(DEFAULTS, **{name: value}))


async def forms_of(card):
    forms = [await card.press_id(it) for it in card.ids if it.startswith("edit:")]
    assert all(isinstance(form, Form) for form in forms)
    return forms


async def type_in(card, name, typed):
    """Submit the one form of that card that holds the setting."""
    field, text = name, typed
    if name in PENALTIES:
        field, text = "penalties", " ; ".join(typed if it == name else "0" for it in PENALTIES)
    [form] = [form for form in await forms_of(card) if field in form.values]
    return await form.submit(**{field: text})


@every_setting
async def test_in_discord(learner, name, recipe):
    value, typed = getattr(recipe.settings, name), as_typed(Draft(recipe), name, "fr")
    card = await learner.slash("generate", **{name: value if isinstance(value, int) else typed})
    assert f"{short_name(name).fr} {typed}" in card.text.replace("`", "")
    forms = await forms_of(card)
    assert any(typed in text.split(" ; ") for form in forms for text in form.values.values())
    assert f"{name}:{typed}" in snippet("slash", recipe, "fr")


@every_stage
async def test_in_a_made_up_table(learner, name, recipe):
    answer = await learner.slash("ask", question="logits 2, 1 et 0 avec T = 0,5")
    table = await answer.press("Essayer")
    typed = as_typed(Draft(recipe), name, "fr")
    assert f"{short_name(name).fr} {typed}" in (await type_in(table, name, typed)).text

    table.put_back()
    refusal = await type_in(table, name, "beaucoup")
    form = await refusal.press("Corriger")
    assert any("beaucoup" in text for text in form.values.values())


@every_stage
async def test_as_the_one_change_to_a_run(learner, name):
    run = await learner.slash("generate", seed=42, stop="aucun")
    card = await run.pick("Même seed")
    label = next(it for it in card.options if it.startswith(f"{short_name(name).fr} "))
    menu, value = card.options[label]
    compared = await card.choose(value, menu=menu)
    assert f"**B · {short_name(name).fr} " in compared.text
    if SETTINGS[name].acts_on == "logits":
        assert "La pénalité a" in compared.text


@pytest.mark.parametrize("name", RANGES)
def test_in_a_question(name, recipe):
    typed = as_typed(Draft(recipe), name, "fr")
    assert settings_in(f"et avec {name} = {typed} ?") == {name: getattr(recipe.settings, name)}


@every_setting
def test_in_the_terminal(capsys, name, recipe):
    command = shell_command(recipe)
    assert flag(name) in command
    assert main([*shlex.split(command)[1:], "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)["settings"][name]
    assert shown == json.loads(json.dumps(getattr(recipe.settings, name)))


@every_setting
@pytest.mark.parametrize("target", ["openai", "ollama", "transformers"])
def test_another_api_gets_it_or_is_said_to_lack_it(name, recipe, target):
    passed_on = snippet(target, recipe, "en") != snippet(target, Recipe("a", DEFAULTS), "en")
    assert passed_on != (name in lacking(target))


@pytest.mark.parametrize("name", [it for it in SETTINGS if it != "context"])
def test_in_the_table_of_apis(name):
    """Without a row, the snippets would say that every API lacks it, as they do of `context`."""
    assert all(name in provider.settings for provider in providers().values())


@every_setting
def test_in_the_manual(name):
    assert f"`{name}`" in (Path(__file__).parents[2] / "docs" / "engine.md").read_text("utf-8")
