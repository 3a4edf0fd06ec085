import shutil

import pytest

from bot.features import playground
from corpus.storage import SHIPPED
from engine.recorded import CREDIT, EXAMPLE_PROMPT, PROMPTS


async def test_it_opens_on_a_prompt_that_t_reshapes_with_its_credit(learner):
    for person in (learner, learner.in_dm()):
        card = await person.slash("temperature", model="Recorded")
        assert f"`{EXAMPLE_PROMPT}`" in card.text
        assert ["␣ans", "55%", "24%", "6%"] in map(str.split, card.text.splitlines())
        assert "enregistrés" in card.text
        assert CREDIT in card.text
        assert not [label for label in card.buttons if "Générer" in label]


async def test_its_other_prompts_are_one_pick_away_with_the_same_settings(learner):
    card = await (await learner.slash("temperature", model="recorded", top_k=7)).pick("Il était")
    assert "`Il était une`" in card.text
    assert "top-k 7" in card.text


async def test_it_is_suggested_only_where_it_works(learner):
    [label] = (await learner.suggestions("temperature", "model", "rec")).values()
    assert CREDIT in (await learner.slash("temperature", model=label)).text
    assert not await learner.suggestions("generate", "model", "rec")
    assert await learner.suggestions("temperature", "prompt", "Il") == {"Il": "Il"}
    offers = await learner.actor.autocomplete(
        learner.channel, "temperature", "prompt", "", model="recorded"
    )
    assert tuple(it["value"] for it in offers) == PROMPTS


async def test_thousands_of_kept_tokens_take_one_line_of_the_table(learner):
    card = await learner.slash("temperature", model="recorded", temperature="1,5", top_p="0,9")
    assert ["+5", "265", "44%", "83%"] in map(str.split, card.text.splitlines())


async def test_only_its_name_may_carry_a_label(learner):
    """`llm · x` would be taken for the LLM after the card had been made public."""
    card = await learner.slash("generate", model="verne · x")
    assert (card.private, "pas de modèle" in card.text) == (True, True)


async def test_another_prompt_is_refused_and_kept(learner):
    card = await learner.slash("temperature", model="recorded", prompt="Mon prompt", top_k=4)
    assert card.private
    assert "`Mon prompt` n’a pas été enregistré" in card.text
    assert PROMPTS[-1] in card.text
    form = await card.press("Corriger")
    assert (form.values["prompt"], form.values["model"]) == ("Mon prompt", "recorded")
    assert "top-k 4" in (await form.submit(prompt="il était une")).text


async def test_it_does_not_write(learner):
    card = await learner.slash("generate", model="recorded", prompt="Mon prompt", seed=7)
    assert "n’écrit pas de texte" in card.text
    card = await (await card.press("Corriger")).submit(model="verne")
    assert "`Mon prompt`" in card.text
    assert "seed 7" in card.text


async def test_a_text_counted_under_its_name_goes_by_its_file_name(world, learner):
    world.config.corpora_dir.mkdir(exist_ok=True)
    shutil.copy(SHIPPED / "verne.npz", world.config.corpora_dir / "recorded.npz")
    assert list(await learner.suggestions("generate", "model", "rec")) == ["recorded.npz"]
    card = await learner.slash("generate", model="recorded.npz")
    assert "modèle `recorded.npz`" in (await card.press("Autre seed")).text
    assert CREDIT in (await learner.slash("temperature", model="recorded")).text


async def test_a_mistyped_name_is_refused_once(learner):
    refused = await learner.slash("temperature", model="recordd", top_k=4)
    assert "`verne`, `recorded`" in refused.text
    await (await refused.press("Corriger")).submit(model="recorded")
    assert f"`{EXAMPLE_PROMPT}`" in learner.last_post().text
    assert "top-k 4" in learner.last_post().text


async def test_generate_does_not_offer_a_model_that_it_would_refuse(learner):
    assert "parmi : `verne`." in (await learner.slash("generate", model="recordd")).text


@pytest.mark.parametrize(("view", "title"), [("generate", "Tirage"), ("temperature", "selon T")])
async def test_a_pinned_button_opens_the_lab_privately(learner, other, view, title):
    pinned = await learner.slash("generate")
    card = await pinned.seen_by(other).forge(playground.start_id(view))
    assert card.private
    assert title in card.text
    assert "copie" not in card.text


@pytest.mark.parametrize("command", ["generate", "temperature"])
async def test_private_stays_private_through_a_correction(learner, command):
    assert (await learner.slash(command, private=True)).private
    refused = await learner.slash(command, private=True, temperature="7")
    card = await (await refused.press("Corriger")).submit(temperature="1")
    assert card.private
    assert "Modifier" in card.buttons
