import re

import pytest

from engine.recorded import PROMPTS


def table_lines(card):
    return re.search(r"```\n(.*)\n```", card.text, re.DOTALL)[1].splitlines()


@pytest.mark.parametrize("language", ["fr", "en"])
async def test_the_figures_fit_a_narrow_phone(learner, language):
    await learner.slash("language", language=language)
    cases = [{}, {"temperature": "1,25", "top_p": "0,9"}, {"top_k": 3}]
    cases += [{"model": "recorded", "prompt": prompt} for prompt in PROMPTS]
    for options in cases:
        assert max(map(len, table_lines(await learner.slash("temperature", **options)))) <= 22


async def test_top_p_is_said_to_work_on_what_top_k_left(learner):
    text = (await learner.slash("temperature", top_k=3, top_p="0,5")).text
    assert "Top-k garde **3 tokens** sur 41" in text
    assert "sur ces 3, renormalisés à 100 % : il en garde **2**, pour un cumul de **78 %**" in text
    assert "41 des 96 tokens du vocabulaire" in text


async def test_editing_the_table_keeps_its_three_temperatures(learner):
    card = await (await (await learner.slash("temperature")).press("Modifier")).submit(prompt="l")
    assert table_lines(card)[0].split() == ["T=0,5", "T=1", "T=1,5"]
    refused = await learner.slash("temperature", context=9)
    card = await (await refused.press("Corriger")).submit(context="2")
    assert table_lines(card)[0].split() == ["T=0,5", "T=1", "T=1,5"]


async def test_there_is_a_way_back_to_the_table(learner):
    table = await learner.slash("temperature", prompt="Fogg")
    changed = await learner.slash("temperature", prompt="Fogg", top_k=3, temperature="2")
    back = await changed.press("tableau")
    assert (back.id, back.text) == (changed.id, table.text)


async def test_a_filter_that_cuts_nothing_gives_one_column(learner):
    card = await learner.slash("temperature", top_k=500)
    assert table_lines(card)[0].split() == ["Chances"]
    assert "ne coupe aucun token" in card.text


async def test_an_own_prompt_is_said_to_be_read_by_its_last_character(learner):
    assert "Lire" not in str((await learner.slash("temperature")).components)
    card = await learner.slash("temperature", prompt="Phileas Fogg_")
    assert "ne lit ici que **le dernier caractère** (`␣`), alors qu’il en lit 3" in card.text
    longer = await card.press("Lire 3 caractères")
    assert (longer.id, "le modèle lit `gg␣`" in longer.text) == (card.id, True)
    assert "dernier caractère" not in longer.text
    text = await (await longer.press("Lire 1 caractère")).press("Générer")
    assert "ne lit ici que le dernier caractère" in text.text
    assert "contexte 3" in (await text.press("Lire 3 caractères")).text
