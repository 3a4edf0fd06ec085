"""What a release stored opens in every later one. Add a folder per format; never edit one."""

import json
import shutil
from pathlib import Path

import pytest

from bot.chat.clicks import ROUTES, read_arguments
from bot.config import Config
from bot.features.playground.forms import FORMS
from bot.store import rounds
from tests.bot.features.ask.asking import install, questions_report

RELEASED = Path(__file__).parents[1] / "released"
RELEASES = sorted(RELEASED.glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_bytes())


@pytest.fixture
def config(release, facts, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    return Config(data_dir=tmp_path, secret=facts["secret"], own_corpora=release)


async def test_the_database(world, facts, learner, other, teacher):
    progress = await learner.slash("progress")
    assert all(it in progress.text for it in ("validated · 1 attempt", "tour: 1 of", facts["code"]))
    assert "Leçon validée" in (await other.take_quiz([True, True])).text
    assert (
        "T 1 · top-p 0,9 · seed 42"
        in (await (await other.slash("help")).forge(facts["run_button"])).text
    )
    assert "validée par 2 élèves sur 2" in (await teacher.slash("course report")).text
    assert await world.app.db.read(rounds.voters, facts["round_id"]) == 1
    stored = await world.app.db.read(rounds.find_round, facts["round_id"], facts["round_channel"])
    assert stored.subject.question.id == "top-k-freed"


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
async def test_the_questions_and_the_erasure_log(world, facts, teacher):
    assert facts["sent_question"] in (await questions_report(teacher)).text
    # This learner passed, and was erased after the database was copied.
    assert "MINILAB-0-" in (await world.people[2].slash("progress")).text


async def test_the_codes(world, facts, caplog):
    newcomer = world.people[2]
    assert "a été remplacé" in (await newcomer.slash("restore", code=facts["replaced_code"])).text
    shutil.rmtree(world.config.backups_dir, ignore_errors=True)  # the upgrade made one
    await world.restart(world.config.database_file.unlink)
    caplog.clear()
    assert "Sampling et décodage" in (await newcomer.slash("restore", code=facts["code"])).text


async def test_the_corpus(learner):
    card = await learner.slash("generate", model="conte", prompt="Il é", context=8)
    assert "tait une fois un œuf" in card.text


@pytest.mark.parametrize("file", sorted(RELEASED.glob("button-ids/*.txt")), ids=lambda it: it.stem)
def test_the_ids_on_posted_buttons(file):
    for custom_id in file.read_text().split():
        name, *arguments = custom_id.split(":")
        assert len(read_arguments(ROUTES[name].handler, arguments)) == len(arguments)
        assert name != "edit" or arguments[-1] in FORMS


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
async def test_a_saved_answer_and_a_learners_numbers(facts, learner):
    await learner.slash("language", language="fr")
    assert "`chat` 100 %" in (await learner.slash("ask", question="et avec 1 ?")).text
    card = await learner.slash("ask", question="on aura un certificat ?")
    assert facts["saved_answer"] in card.text
    assert "**2 tokens** sur 3" in (await card.forge(facts["numbers_button"])).text


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
async def test_a_pass_on_the_authors_own_lesson_09(world, release, facts, teacher):
    await install(world, (release / "own-09.toml").read_text("utf-8"), "09.toml")
    assert facts["own_09_code"] in (await teacher.slash("progress")).text
    restored = await world.people[2].slash("restore", code=facts["own_09_code"])
    assert "Le décodage" in restored.text
