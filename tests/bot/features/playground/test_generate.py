import asyncio
import re

import pytest

from bot.chat.handling import PATIENCE
from bot.store import expiry
from bot.store.profiles import Profiles
from engine import Settings, generate
from tests.journeys.steps import SEED_42


def seed_of(card):
    return int(re.search(r"seed (\d+)\*\*", card.text)[1])


async def test_bare_it_is_the_lessons_lab(learner):
    card = await learner.slash("generate")
    assert not card.private
    assert "> *Phileas Fogg* et de la partout de la partout" in card.text
    assert "`Phileas Fogg␣`" in card.text
    assert "T 0,8 · top-p 0,9 · seed" in card.text
    assert "Limite de 80 tokens atteinte\n-# `finish_reason: length`" in card.text
    assert (await learner.slash("generate", seed=seed_of(card))).text == card.text


@pytest.mark.parametrize(
    "prompt", ["Phileas Fogg_", "Phileas Fogg␣", "Phileas Fogg ", "Phileas Fogg _ "]
)
async def test_a_final_space_can_be_typed(learner, prompt):
    card = await learner.slash("generate", prompt=prompt, seed=42, temperature="0,8", top_p="90 %")
    assert f"*Phileas Fogg* {SEED_42}\n" in card.text
    assert "Séquence d’arrêt `.` rencontrée\n-# `finish_reason: stop`" in card.text


async def test_a_final_space_is_one_tap_away(learner):
    card = await learner.slash("generate", prompt="Phileas Fogg", seed=42)
    assert SEED_42 not in card.text
    card = await card.press("espace final")
    assert SEED_42 in card.text
    assert not [label for label in card.buttons if "espace" in label]


async def test_the_lessons_experiments(learner):
    first = await learner.slash("generate", seed=42)
    card = await first.press("Autre seed")
    assert (card.id, seed_of(card) == 42) == (first.id, False)
    assert "La seed précédente était 42" in card.text
    card = await (await card.press("Modifier")).submit(seed="42")
    assert card.text == first.text
    for _ in range(3):
        card = await card.press("Plus chaud")
    assert "T 2 · top-p 0,9 · seed 42" in card.text
    assert card.buttons["Plus chaud"]["disabled"]
    for _ in range(5):
        card = await card.press("Plus froid")
    assert "exactement le texte du **glouton**" in card.text


async def test_the_second_form_holds_the_other_settings(learner):
    form = await (await learner.slash("generate", temperature="0")).press("Autres réglages")
    assert form.values == {
        "max_tokens": "80",
        "stop": ".",
        "context": "3",
        "min_p": "0",
        "penalties": "0 ; 0",
    }
    card = await form.submit(max_tokens="9", stop="aucun", min_p="5 %", penalties="0,5 ; −1")
    assert "min-p 0,05 · frequency_penalty 0,5 · presence_penalty −1" in card.text
    assert "max_tokens 9 · stop aucun" in card.text


@pytest.mark.parametrize(
    ("stop", "ending"),
    [("espace", "seraille\n"), ("! | ,", "passeparty\n"), ("aucun", "Bombay. "), ("_de_", "se\n")],
)
async def test_stop_can_be_several_none_or_a_space(learner, stop, ending):
    assert ending in (await learner.slash("generate", seed=42, stop=stop)).text


async def test_a_refusal_is_private_and_loses_nothing(learner):
    card = await learner.slash("generate", prompt="Mon long prompt_", temperature="3", context=9)
    assert card.private
    assert "`3` ne convient pas. Il faut un nombre de 0 à 2" in card.text
    assert "de 0 à 5" in card.text
    form = await card.press("Corriger")
    assert (form.values["prompt"], form.values["temperature"]) == ("Mon long prompt␣", "3")
    form = await (await form.submit(temperature="1,3")).press("Corriger")
    card = await form.submit(context="5")
    assert not card.private
    assert all(part in card.text for part in ("`Mon long prompt␣`", "T 1,3", "contexte 5"))


async def test_a_long_text_is_attached_whole(learner, verne):
    prompt = "é" * 2000
    card = await learner.slash("generate", prompt=prompt, max_tokens=1000, stop="none", seed=1)
    whole = generate(verne, prompt, Settings(max_tokens=1000, stop=(), seed=1)).text
    assert whole not in card.text
    assert whole in card.file().decode()
    assert prompt in card.file().decode()
    assert not (await (await card.press("Modifier")).submit(prompt="a" * 2001)).files


async def test_an_unknown_character_gets_a_note(learner):
    assert "n’a jamais vu `🦆`" in (await learner.slash("generate", prompt="Un 🦆")).text


async def test_nobody_is_pinged(world, learner):
    await learner.slash("generate", prompt=f"``` @everyone <@{learner.id}>")
    assert next(call for call in world.env.http_requests if call.path.endswith("callback")).json[
        "data"
    ]["allowed_mentions"] == {"parse": []}


async def test_where_cards_are_public(world, learner):
    general = world.env.guild.create_text_channel("general")
    decorated = world.env.guild.create_text_channel("💬・questions-génération")
    world.env.backend.create_thread(world.channel.id, "aide", learner.id)
    await world.env.settle()
    elsewhere = await learner.at(general).slash("generate")
    assert elsewhere.private
    assert world.channel.mention in elsewhere.text
    for place in (learner.at(decorated), learner.at(world.channel.threads[0]), learner.in_dm()):
        card = await place.slash("temperature")
        assert not card.private
        assert (await card.press("Plus chaud")).id == card.id


async def test_someone_else_gets_a_private_copy(learner, other):
    card = await learner.slash("generate", seed=42)
    copy = await card.seen_by(other).press("Plus chaud")
    assert copy.private
    assert "copie privée" in copy.text
    edited = await (await card.seen_by(other).press("Modifier")).submit(seed="1")
    assert edited.private
    assert card.seen_by(learner).text == card.text
    assert (await copy.press("Plus chaud")).id == copy.id


async def test_buttons_and_open_forms_survive_a_restart(world, learner):
    card = await learner.slash("generate", seed=1)
    form = await card.press("Modifier")
    await world.restart()
    card = await form.submit(seed="42")
    assert SEED_42 in card.text
    await world.restart()
    assert "T 1 ·" in (await card.press("Plus chaud")).text


async def test_an_old_run_says_that_it_expired(world, learner):
    card = await learner.slash("generate")
    world.clock.pass_days(expiry.KEPT_DAYS)
    assert "plus de 90 jours" in (await card.press("Autre seed")).text


async def test_suggestions_keep_what_was_typed(learner):
    offers = await learner.suggestions("generate", "temperature", "0,7")
    assert next(iter(offers.items())) == ("0.7", "0,7")
    assert "T 0,5 ·" in (await learner.slash("generate", temperature=offers["0.5"])).text
    assert next(iter(await learner.suggestions("generate", "top_p", "90"))) == "90"
    for value, label in (await learner.suggestions("generate", "stop", "")).items():
        cards = [await learner.slash("generate", stop=typed, seed=3) for typed in (value, label)]
        assert cards[0].text == cards[1].text


async def test_temperature_gives_the_lessons_table(learner):
    card = await learner.slash("temperature")
    rows = [line.split() for line in card.text.replace("%", "").splitlines()]
    for row in (["e", "52", "24", "15"], ["espace", "17", "14", "10"], ["a", "10", "10", "9"]):
        assert row in rows
    assert card.file().startswith(b"\x89PNG")


async def test_temperature_shows_the_cut_and_generates(learner):
    card = await learner.slash("temperature", top_k=3)
    assert "`e` passe de 24 % à 50 %" in card.text
    assert "**3 tokens** sur 41. Leur probabilité cumulée est de **48 %**" in card.text
    assert "24,1 % ÷ 48,2 % ≈ 50 %" in card.text
    assert re.search(r"\ni +8% +coupé\nreste +44% +coupé", card.text)
    colder = await card.press("Plus froid")
    assert (colder.id, len(colder.files)) == (card.id, 1)
    text = await colder.press("Générer")
    assert (text.private, text.id == card.id) == (False, False)
    assert all(part in text.text for part in ("`Passepar`", "T 0,8 · top-k 3", "contexte 1"))


@pytest.fixture
def slow(monkeypatch):
    """Every handler outlasts the bot's patience."""
    profile_of = Profiles.of

    async def late(*arguments):
        await asyncio.sleep(PATIENCE + 0.05)
        return await profile_of(*arguments)

    monkeypatch.setattr(Profiles, "of", late)


async def test_a_slow_reply_is_deferred_and_keeps_its_audience(world, learner, other, slow):
    card = await learner.slash("temperature")
    callbacks = [call for call in world.env.http_requests if call.path.endswith("/callback")]
    assert (callbacks[0].json["type"], card.private) == (5, False)
    assert (await card.press("Plus chaud")).id == card.id
    assert (await card.seen_by(other).press("Plus chaud")).private
    assert (await learner.slash("generate", temperature="nan")).private
    assert [
        message.id
        for message in world.channel.history(viewer=other.actor)
        if not message.flags.ephemeral
    ] == [card.id]


@pytest.mark.parametrize("command", ["generate", "temperature"])
async def test_an_unknown_model_loses_nothing(learner, command):
    card = await learner.slash(command, prompt="Mon prompt_", top_k=7, context=8, model="vern")
    assert (card.private, "pas de modèle `vern`" in card.text) == (True, True)
    form = await card.press("Corriger")
    assert (form.values["model"], form.values["prompt"]) == ("vern", "Mon prompt␣")
    card = await form.submit(model="Verne")
    assert "de 0 à 5" in card.text
    card = await (await card.press("Corriger")).submit(context="2")
    assert not card.private
    assert all(part in card.text for part in ("`Mon prompt␣`", "top-k 7", "contexte 2"))


async def test_one_refused_penalty_keeps_the_other(learner):
    card = await learner.slash("generate", frequency_penalty="3", presence_penalty="0,5")
    assert "`3` ne convient pas" in card.text
    assert (await card.press("Corriger")).values["penalties"] == "3 ; 0,5"


@pytest.mark.parametrize("beams", [None, 8])
async def test_the_longest_stop_sequences_fit_on_the_fullest_card(learner, beams):
    stops = [f"{n}{'*`' * 49}{n}" for n in range(4)]
    options = {"beams": beams} if beams else {"frequency_penalty": "0,1", "context": 1}
    card = await learner.slash(
        "generate", prompt="*" * 2000, stop=" | ".join(stops), max_tokens=1000, seed=1, **options
    )
    assert not card.private
    assert all(stop in card.text.replace("\u200b", "") for stop in stops)
