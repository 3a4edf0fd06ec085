"""Anyone can take the shipped 09, so passing it is not passing the author's own 09."""

import pytest

from bot.app import MEMBERSHIP_SECONDS
from bot.store import attempts, roles
from tests.journeys.lesson_files import THREE, write_lesson
from tests.journeys.steps import code_on, has_role, rows_in

NOTHING = dict.fromkeys(("role", "progress", "lesson 10", "report", "export"), False)
EVERYTHING = dict.fromkeys(NOTHING, True)


@pytest.fixture
def replace_09(config, teacher):
    async def replace(questions=THREE):
        write_lesson(config, "09", questions)
        write_lesson(config, "10", requires=["09"])
        return await teacher.slash("course reload")

    return replace


@pytest.fixture
def credited(world, teacher):
    async def credited(person):
        """Each place in which a pass of 09 shows."""
        progress = await person.slash("progress")
        await world.env.advance_time(roles.RETRY_SECONDS)
        report = await teacher.slash("course report", lesson="09")
        rows = rows_in(await teacher.slash("course export"))
        [row] = [
            it for it in rows if str(person.id) in it["Compte Discord"] and it["Leçon"] == "'09"
        ]
        return {
            "role": has_role(world, person),
            "progress": "✅ **Leçon 09" in progress.text,
            "lesson 10": "Question 1" in (await person.slash("quiz", lesson="10")).text,
            "report": "validée par 1" in report.text,
            "export": row["État"] in ("réussie", "restaurée"),
        }

    return credited


def elsewhere(world, person):
    return world.person(person.actor.user, world.env.create_guild("Elsewhere"))


async def test_a_pass_in_another_server_does_not_count(world, replace_09, credited, learner):
    await replace_09()
    assert "Leçon validée" in (await elsewhere(world, learner).take_quiz()).text
    assert await credited(learner) == NOTHING
    assert "ce cours a ses propres questions" in (await learner.slash("progress")).text

    passed = await learner.take_quiz(lesson="09")
    assert "Votre nouveau code" in passed.text and "débloquez la leçon 10" in passed.text
    assert await credited(learner) == EVERYTHING


async def test_a_pass_in_a_dm_before_joining_does_not_count(world, replace_09, credited, learner):
    await replace_09()
    world.env.guild.remove_member(learner.actor)
    assert "Sampling et décodage" in (await learner.in_dm().take_quiz()).text
    assert await credited(world.person(learner.actor.user, world.env.guild)) == NOTHING


async def test_an_earlier_pass_does_not_count_and_is_not_lost(
    world, config, replace_09, credited, learner, teacher
):
    await learner.take_quiz()
    assert "doivent passer votre quiz" in (await replace_09()).text
    assert await credited(learner) == NOTHING | {"role": True}  # the bot never takes a role back

    (config.lessons_dir / "09.toml").unlink()
    await teacher.slash("course reload")
    assert await credited(learner) == EVERYTHING


async def test_a_code_from_the_shipped_lesson_does_not_count(replace_09, credited, learner, other):
    code = code_on(await other.take_quiz())
    await replace_09()
    restored = await learner.slash("restore", code=code)
    assert "⬜ Leçon 09" in restored.text and "ses propres questions" in restored.text
    assert await credited(learner) == NOTHING


async def test_a_code_brings_back_an_own_pass_after_an_erasure(replace_09, learner):
    await replace_09()
    code = code_on(passed := await learner.take_quiz())
    assert "Données effacées" in (await passed.forge("erase")).text
    restored = await learner.slash("restore", code=code)
    assert "✅ Leçon 09 · Titre 09" in restored.text and "ne propose pas" not in restored.text
    assert "Question 1" in (await learner.slash("quiz", lesson="10")).text


async def test_editing_an_own_lesson_voids_no_pass(replace_09, credited, learner):
    await replace_09()
    await learner.take_quiz()
    reloaded = await replace_09([{"id": "new", "text": "Tout a changé ?", "answer": True}])
    assert "doivent passer" not in reloaded.text
    assert await credited(learner) == EVERYTHING


async def test_an_open_shipped_check_is_neither_resumed_nor_answered(world, replace_09, learner):
    shipped = await learner.slash("quiz")
    await replace_09()
    assert "ne comptent pas ici" in (await learner.answer(shipped)).text
    assert await world.app.db.read(attempts.history, learner.id, "09") == []
    assert "Est-ce **vrai**" in (await learner.slash("quiz")).text


@pytest.mark.parametrize(
    ("answered", "seconds"), [(0, MEMBERSHIP_SECONDS), (2, 0)], ids=["later", "at once"]
)
async def test_a_banned_learner_cannot_finish(world, replace_09, learner, answered, seconds):
    await replace_09()
    in_dm = learner.in_dm()
    card = await in_dm.slash("quiz")
    for _ in range(answered):
        card = await (await in_dm.answer(card)).press("Question suivante")
    world.env.guild.remove_member(learner.actor)
    world.clock.now += seconds
    assert "réservée aux membres" in (await in_dm.answer(card)).text
    assert len(await world.app.db.read(attempts.history, learner.id, "09/own")) == answered
