import json

import pytest

from bot.runs.recipes import Recipe
from bot.store import learners, runs
from bot.store.tables import random_id
from engine import Settings
from tests.journeys.steps import code_on, erase, my_data


async def test_the_code_comes_alone_to_be_copied(learner):
    card = await learner.slash("progress")
    copy = await card.pick("à copier")
    assert (card.private, copy.private, copy.text) == (True, True, code_on(card))
    assert copy.text.startswith("MINILAB-0-")


async def test_restoring_copies_lessons_but_no_answers(world, learner, other):
    code = code_on(await learner.take_quiz())
    card = await other.slash("restore", code=f" `{code.lower().replace('-', ' – ')}` ")
    assert card.private
    assert "Progression restaurée" in card.text
    assert "restaurée par un code" in (await other.slash("progress")).text
    assert (await world.app.db.read(learners.export, other.id))["answers"] == []
    assert "validée · 1 tentative" in (await learner.slash("progress")).text
    assert "déjà à jour" in (await learner.slash("restore", code=code)).text
    await other.take_quiz(lesson="09")
    assert "restaurée" not in (await other.slash("progress")).text


async def test_an_older_code_brings_the_latest_progress(learner, other):
    early = code_on(await learner.slash("progress"))
    await learner.take_quiz()
    assert "Sampling et décodage" in (await other.slash("restore", code=early)).text


async def test_a_code_outlives_its_owners_data(learner):
    code = code_on(await learner.take_quiz())
    await erase(learner)
    assert "MINILAB-0-" in (await learner.slash("progress")).text
    assert "Sampling et décodage" in (await learner.slash("restore", code=code)).text


async def test_a_code_outlives_the_database(world, learner, caplog):
    code = code_on(await learner.take_quiz())
    await world.restart(world.config.database_file.unlink)
    assert "starting with no progress" in caplog.text
    caplog.clear()
    assert "Sampling et décodage" in (await learner.slash("restore", code=code)).text


async def test_a_replaced_code_stays_dead_after_erasure(learner, other):
    old = code_on(await learner.take_quiz())
    asked = await (await my_data(learner)).press("Remplacer")
    replaced = await asked.pick("Oui")
    new = code_on(replaced)
    assert code_on(await replaced.forge(asked.options["Oui, le remplacer"][1])) == new
    await erase(learner)
    assert "a été remplacé" in (await other.slash("restore", code=old)).text
    assert "Progression restaurée" in (await other.slash("restore", code=new)).text


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("MINILAB-0-1C", "site du cours"),
        ("bonjour", "doit commencer par"),
        ("MINILAB-G0-AAAAAAAAAAAAAAAA", "faute de frappe, ou bien il vient d’un autre bot"),
    ],
)
async def test_a_bad_code_names_its_cause(learner, code, cause):
    card = await learner.slash("restore", code=code)
    assert card.private
    assert cause in card.text


async def test_guesses_are_limited_for_the_guesser_only(world, learner, other):
    code = code_on(await learner.take_quiz())
    for _ in range(8):
        assert "pas reconnu" in (await other.slash("restore", code=code[:-3] + "ZZZ")).text
    assert "Trop de codes" in (await other.slash("restore", code=code)).text
    assert "Code valide" in (await learner.slash("restore", code=code)).text
    world.clock.now += 120
    assert "Progression restaurée" in (await other.slash("restore", code=code)).text


async def test_the_export_is_ones_own_and_gives_no_answer_away(learner, other):
    await other.take_quiz()
    await learner.slash("generate", prompt="Mon prompt")
    await learner.take_quiz([False])
    card = await (await my_data(learner)).press("Exporter")
    data = json.loads(card.file())
    assert card.private
    assert data.pop("restore_code") == code_on(await learner.slash("progress"))
    assert {row["learner_id"] for rows in data.values() for row in rows} == {str(learner.id)}
    assert data["runs"][0]["setup"]["prompt"] == "Mon prompt"
    assert [len(attempt["questions"]) for attempt in data["attempts"]] == [1]


async def test_erasing_asks_first_and_spares_others(world, learner, other):
    await learner.take_quiz()
    await other.take_quiz()
    await (await (await my_data(learner)).press("Tout effacer")).press("Annuler")
    assert "MINILAB-G0" in (await learner.slash("progress")).text
    assert "Données effacées" in (await erase(learner)).text
    assert not any((await world.app.db.read(learners.export, learner.id)).values())
    assert "MINILAB-G0" in (await other.slash("progress")).text


async def test_the_code_is_shown_before_and_after_erasing_and_a_second_tap_leaves_it(learner):
    code = code_on(await learner.take_quiz())
    asked = await (await my_data(learner)).press("Tout effacer")
    erased = await asked.pick("Oui")
    assert code_on(asked) == code_on(erased) == code
    assert "rôle déjà reçu" in erased.text
    asked.put_back()
    assert (await asked.pick("Oui")).id != erased.id
    assert "Progression restaurée" in (await learner.slash("restore", code=code)).text


@pytest.mark.parametrize("action", ["Tout effacer", "Remplacer"])
async def test_no_button_of_a_confirmation_destroys_anything(learner, action):
    """Wherever the second of two taps lands, it is on one of these or opens the menu."""
    code = code_on(await learner.take_quiz())
    asked = await (await my_data(learner)).press(action)
    for button in asked.buttons.values():
        await asked.press_id(button["custom_id"])
        asked.put_back()
    assert code_on(await learner.slash("progress")) == code


async def test_a_code_from_before_the_pass_says_that_it_carries_no_lesson(learner):
    early = code_on(await learner.slash("progress"))
    assert "nouveau code de restauration" in (await learner.take_quiz()).text
    assert "nouveau code" not in (await learner.take_quiz(lesson="09")).text
    await erase(learner)
    card = await learner.slash("restore", code=early)
    assert ("ne contient aucune leçon" in card.text, "à jour" in card.text) == (True, False)


async def test_what_was_erased_leaves_the_disk_while_the_bot_runs(world):
    def on_disk(word):
        return [it.name for it in world.config.data_dir.iterdir() if word in it.read_bytes()]

    def others_runs(connection):  # enough for rows to move between pages, which leaves copies
        for number in range(2000):
            owner = person.id if number % 5 == 0 else number
            prompt = "Mon secret" if owner == person.id else "x" * (number % 300)
            run = Recipe(prompt, Settings())
            runs.save_run(connection, random_id(), owner, run, world.app.now())

    person = world.person("Zéphyrine", world.env.guild)
    await person.slash("generate", prompt="Mon secret")
    await world.app.db.write(others_runs)
    assert on_disk("Zéphyrine".encode())
    await erase(person)
    for word in ("Zéphyrine", "Mon secret", str(person.id)):
        assert on_disk(word.encode()) == []
