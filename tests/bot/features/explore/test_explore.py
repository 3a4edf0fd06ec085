import ast
import re
from dataclasses import replace

import pytest

from bot.runs.recipes import Recipe
from bot.runs.snippets import snippet
from engine import Settings, load_model

SEED_42 = "seraille passeparty, qu'un comme se de de de travec arrêt à Bombay"


@pytest.fixture
async def run(learner):
    return await learner.slash("generate", seed=42)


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


async def test_a_private_run_is_shared_and_replayed_exactly(world, learner, other):
    general = world.env.guild.create_text_channel("general")
    private = await learner.at(general).slash("generate", seed=42)
    done = await (await (await private.pick("Partager")).press("Écrire")).submit(
        question="# Pourquoi @everyone ?"
    )
    assert (done.private, world.channel.mention in done.text) == (True, True)
    post = other.last_post()
    assert f"<@{learner.id}> demande" in post.text
    assert "\\# Pourquoi @\u200beveryone" in post.text
    copy = await post.press("Rejouer")
    assert (copy.private, SEED_42 in copy.text) == (True, True)


async def test_sharing_from_a_dm_needs_a_named_channel(world, learner):
    card = await learner.in_dm().slash("generate", seed=42)
    assert "n’est pas activé" in (await card.pick("Partager")).text
    world.app.config = replace(world.app.config, share_channel=world.channel.id)
    await (await (await card.pick("Partager")).press("Écrire")).submit()
    assert SEED_42 in learner.last_post().text
    stranger = type(learner)(world, world.env.create_user("stranger"), None)
    offer = await (await stranger.slash("generate")).pick("Partager")
    assert "Vous ne pouvez pas écrire" in offer.text


async def test_a_muted_learner_cannot_post_through_the_bot(world, learner):
    guild = world.env.create_guild("other")
    member = guild.add_member(learner.actor.user)
    channel = guild.create_text_channel("questions-generation")
    person = type(learner)(world, member, guild.create_text_channel("general"))
    offer = await (await person.slash("generate")).pick("Partager")
    form = await offer.press("Écrire")
    cached = world.env.bot.get_channel(channel.id)
    await cached.set_permissions(await cached.guild.fetch_member(member.id), send_messages=False)
    refusal = await form.submit(question="Ma longue question")
    assert "Vous ne pouvez pas écrire" in refusal.text and "Ma longue question" in refusal.text
    assert channel.last_message is None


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


async def test_a_run_whose_model_changed_says_so(run, monkeypatch):
    monkeypatch.setattr(load_model(), "fingerprint", "recounted")
    assert "a changé ou a été retiré" in (await run.pick("Pourquoi")).text


async def test_an_undone_pick_leaves_no_trace_and_the_way_back_is_kept(run):
    why = await (await (await run.pick("Pourquoi")).press(" sur ")).submit(position="46")
    decoder = await why.pick("Choisir")
    picked = await decoder.pick(list(decoder.options)[-1])
    assert (await picked.press("Retour")).text.startswith(f"{run.text}\n-# Ce texte repart")
    picked.put_back()
    assert (await (await picked.press("Effacer")).press("finir")).text == run.text


async def test_a_text_of_spaces_can_be_seen(learner):
    assert "␣" * 80 in (await learner.slash("generate", temperature="0", context=0)).text


@pytest.fixture
async def hand_written(run):
    decoder = await run.pick("décodeur")
    for place in (1, 2, 1):
        decoder = await decoder.press_id(decoder.ids[place])
    return await decoder.press("finir")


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
