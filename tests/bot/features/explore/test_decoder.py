"""Being the decoder: picking tokens by hand, and never losing a text written that way."""

import pytest

from tests.journeys.steps import SEED_42


@pytest.fixture
async def hand_written(run):
    decoder = await run.pick("décodeur")
    for place in (1, 2, 1):
        decoder = await decoder.press_id(decoder.ids[place])
    return await decoder.press("finir")


async def test_being_the_decoder(run):
    start = await run.pick("décodeur")
    first = start.text
    card = await (await start.press_id(start.buttons["e"]["custom_id"])).press("Lancer")
    assert "token 3" in card.text
    assert "La roue a donné" in card.text
    card = await (await card.press("Effacer")).press("Effacer")
    assert card.text == first
    cut = list(card.options)[-1]
    done = await (await card.pick(cut)).press("finir")
    assert f"*Phileas Fogg* {cut}" in done.text
    assert "Avec 1 token choisi à la main" in done.text
    assert "à la main, pas de la seed" in (await done.pick("Pourquoi")).text


async def test_a_picked_stop_ends_the_text(learner):
    card = await (await learner.slash("generate", stop="e")).pick("décodeur")
    card = await card.press_id(card.buttons["e"]["custom_id"])
    assert "finish_reason: stop" in card.text
    assert "rien n’est ajouté" in (await card.press("résultat")).text


async def test_an_undone_pick_leaves_no_trace_and_the_way_back_is_kept(run):
    why = await (await (await run.pick("Pourquoi")).press(" sur ")).submit(position="46")
    decoder = await why.pick("Choisir")
    picked = await decoder.pick(list(decoder.options)[-1])
    assert (await picked.press("Retour")).text.startswith(f"{run.text}\n-# Ce texte repart")
    picked.put_back()
    assert (await (await picked.press("Effacer")).press("finir")).text == run.text


async def test_a_hand_written_text_is_still_there_after_the_beams(hand_written):
    beams = await (await hand_written.pick("faisceau")).press("Plus de pistes")
    assert (await beams.press("Revenir")).text == hand_written.text


async def test_changing_where_it_ends_keeps_a_hand_written_text(hand_written):
    start = hand_written.text.splitlines()[1][: len("> *Phileas Fogg* ") + 2]
    short = await (await hand_written.press("Autres réglages")).submit(max_tokens="2")
    assert short.text.splitlines()[1] == start
    whole = await (await short.press("Autres réglages")).submit(max_tokens="80")
    assert whole.text == hand_written.text


async def test_any_other_change_keeps_the_way_back_to_a_hand_written_text(hand_written):
    reseeded = await hand_written.press("Autre seed")
    assert "sans vos choix faits à la main" in reseeded.text
    assert "La seed précédente était 42" in reseeded.text
    again = await (await reseeded.press("Modifier")).submit(seed="42")
    assert again.text == hand_written.text
    elsewhere = await (await (await again.press("Plus chaud")).press("Modifier")).submit(
        prompt="Un"
    )
    assert (await elsewhere.press("écrit à la main")).text == hand_written.text


async def test_going_back_to_the_text_keeps_the_picks(run):
    decoder = await run.pick("décodeur")
    for place in (1, 2, 1):
        decoder = await decoder.press_id(decoder.ids[place])
    so_far = decoder.text.splitlines()[:2]
    back = await decoder.press("Retour")
    assert SEED_42 in back.text
    longer = await (await back.press("Autres réglages")).submit(max_tokens="90")
    assert SEED_42 in longer.text
    assert so_far[1].removesuffix("▌") in (await longer.press("écrit à la main")).text
    longer.put_back()
    resumed = await longer.pick("décodeur")
    assert resumed.text.splitlines()[:2] == so_far
    assert SEED_42 in (await resumed.press("Retour")).text


async def test_the_decoder_goes_on_from_a_finished_text(hand_written):
    decoder = await hand_written.pick("décodeur")
    assert "*Phileas Fogg* al▌" in decoder.text
    assert (await decoder.press("finir")).text == hand_written.text


@pytest.mark.parametrize("picks", [(), (3, 2)])
async def test_starting_again_keeps_the_finished_text(hand_written, picks):
    decoder = await (await hand_written.pick("décodeur")).press("Recommencer")
    for place in picks:
        decoder = await decoder.press_id(decoder.ids[place])
    second = await decoder.press("finir")
    assert second.text != hand_written.text
    first = await second.press("à la main")
    assert first.text == hand_written.text
    if picks:
        assert (await first.press("autre texte")).text == second.text


async def test_a_picked_token_is_not_called_the_favourite(learner):
    decoder = await (await learner.slash("generate", temperature="0")).pick("décodeur")
    card = await (await decoder.press_id(decoder.ids[1])).press("finir")
    assert card.text.startswith("### Choix à la main, à T = 0\n")
    assert "à la main" in (await (await card.pick("Pourquoi")).press("calcul")).text


async def test_opening_the_decoder_without_picking_keeps_the_way_back(hand_written):
    decoder = await (await hand_written.press("Autre seed")).pick("décodeur")
    finished = await decoder.press("finir")
    assert (await finished.press("écrit à la main")).text == hand_written.text
