"""The Explore views that explain a run."""

import re

from engine import Settings, generate, load_model
from tests.journeys.steps import SEED_42


async def test_why_this_token(run):
    card = await run.pick("Pourquoi")
    assert (card.private, card.id == run.id) == (True, False)
    assert "**6,3 %** de chances, soit environ 1 fois sur 16" in card.text
    assert (len(card.files), len(card.buttons), "logit" in card.text) == (1, 5, False)
    working = await card.press("calcul")
    assert "Après `gg␣`, il apparaît 8 fois sur 129" in working.text
    assert "ln 8 ≈ 2,08" in working.text
    assert "sa part de 0,74 à 0,80. Le hasard a donné 0,77" in working.text
    card = await (await working.press("Retour")).press("Suivant")
    assert "2 sur 67" in card.buttons
    card = await card.pick("surprenant")
    assert "**4 %** de chances, soit environ 1 fois sur 25" in card.text
    assert "de 1 à 67" in (await (await card.press(" sur ")).submit(position="68")).text
    card = await (await card.press(" sur ")).submit(position="67")
    assert "Ce token arrête le texte" in card.text
    assert (await card.press("Retour")).text == run.text


async def test_why_shows_back_off_and_penalties(learner):
    run = await learner.slash("generate", prompt="zzz", temperature="0", frequency_penalty="1")
    card = await (await run.pick("Pourquoi")).press("calcul")
    assert "jamais vu de suite à `zzz`" in card.text
    assert "Pénalités" in card.text


async def test_a_thousand_spins(run):
    card = await run.pick("1 000")
    alt = card.files[0].description
    assert "e: 303 / 313" in alt
    assert "i: 0 / 0, coupé" in alt
    assert (await card.press("Relancer")).files[0].description != alt


async def test_one_change_and_its_cause(run):
    card = await (await run.pick("Même seed")).pick("→ 1,5")
    assert "se séparent au token 1" in card.text
    assert "tombe sur `s` pour A et sur `p` pour B" in card.text
    card = await card.pick("top-k 0 → 3")
    assert "Pour B, top-k a coupé `s`" in card.text
    assert "top-k 3 · top-p 0,9 · seed 42" in (await card.press("Ouvrir B")).text


async def test_sweeps(run):
    temperatures, contexts = await run.pick("De T"), await run.pick("contexte")
    assert re.findall(r"\*\*T (\S+)\*\*", temperatures.text) == ["0", "0,5", "1", "1,5", "2"]
    assert f"**contexte 3**\n> *Phileas Fogg* {SEED_42}" in contexts.text


async def test_a_sweep_of_long_texts_shows_their_start(learner, verne):
    run = await learner.slash("generate", seed=42, max_tokens=1000, stop="aucun")
    whole = generate(verne, "Phileas Fogg ", Settings(seed=42, max_tokens=1000, stop=())).text
    assert f"**contexte 3**\n> *Phileas Fogg* {whole[:99]}…\n" in (await run.pick("contexte")).text


async def test_faults_are_marked(run):
    card = await run.pick("Boucles")
    assert "répète `de la partout` 5 fois" in card.text
    assert "**seraille** **passeparty**, qu'un comme se de de de **travec**" in card.text


async def test_beams(learner):
    card = await learner.slash("generate", beams=2, temperature="2")
    assert "× 10⁻" in card.text
    assert "Sans effet ici : T, top-k" in card.text
    assert card.buttons["Moins de pistes"]["disabled"]
    assert "Tirage au sort, à T = 2" in (await card.press("Revenir")).text
    form = await (await learner.slash("generate", beams=9)).press("Corriger")
    assert "8 pistes" in (await form.submit(beams="8")).text


async def test_a_run_whose_model_changed_says_so(run, monkeypatch):
    monkeypatch.setattr(load_model(), "fingerprint", "recounted")
    assert "a changé ou a été retiré" in (await run.pick("Pourquoi")).text


async def test_a_text_of_spaces_can_be_seen(learner):
    assert "␣" * 80 in (await learner.slash("generate", temperature="0", context=0)).text
