"""The author's lessons and texts are for the course's servers, and for nobody by default."""

import logging
from dataclasses import replace

import pytest

from bot.app import MEMBERSHIP_SECONDS
from bot.store import attempts
from corpus.counts import count_text
from corpus.storage import save_counts
from tests.journeys.lesson_files import OPEN


@pytest.fixture(autouse=True)
async def material(config, teacher):
    config.lessons_dir.mkdir()
    (config.lessons_dir / "10.toml").write_text(OPEN, "utf-8")
    config.corpora_dir.mkdir()
    save_counts(count_text("Un texte privé. " * 9, 8), config.corpora_dir / "own.npz")
    await teacher.slash("course reload")


async def offered(person):
    """Whether this person gets the author's lesson, and the author's text as a model."""
    quiz = await person.slash("quiz", lesson="10")
    text = await person.slash("generate", model="own", prompt="Un t", temperature="0", context=8)
    return ["sur 3" in quiz.text, "exte privé" in text.text]


async def test_with_no_server_named_nobody_gets_them_and_the_log_says_so(world, learner, caplog):
    assert await offered(learner) == [True, True]
    world.app.config = replace(world.app.config, course_guilds=())
    await world.restart()
    for person in (learner, learner.in_dm()):
        assert await offered(person) == [False, False]
    [warning] = {it.getMessage() for it in caplog.records if it.levelno == logging.WARNING}
    assert "lesson 10, text own" in warning
    assert f"MINILAB_COURSE_GUILDS={world.env.guild.id}    # 'MiniLab'" in warning
    caplog.clear()


async def test_someone_who_has_left_loses_them_within_minutes(world, learner):
    await learner.slash("help")
    world.clock.now += MEMBERSHIP_SECONDS
    in_dm = learner.in_dm()
    assert await offered(in_dm) == [True, True]
    question = await in_dm.slash("quiz", lesson="10")
    world.env.guild.remove_member(learner.actor)
    world.clock.now += MEMBERSHIP_SECONDS
    assert await offered(in_dm) == [False, False]
    assert (
        "réservée aux membres"
        in (await question.forge(f"continue:{question.ids[0].split(':')[1]}")).text
    )
    assert len([it for it in world.env.http_requests if f"/members/{learner.id}" in it.path]) == 2


@pytest.mark.parametrize("status", [400, 403])
async def test_when_discord_cannot_say_nothing_starts_and_the_next_try_works(
    world, learner, caplog, status
):
    world.env.inject_error("GET", "/guilds/*/members/*", status=status, code=0)
    refusal = await learner.in_dm().slash("quiz")
    assert "Réessayez" in refusal.text and "membre" in refusal.text
    assert await world.app.db.read(attempts.check_tallies, learner.id) == {}
    assert "Discord did not say" in caplog.text
    caplog.clear()
    assert await offered(learner.in_dm()) == [True, True]


async def test_a_member_who_never_used_the_bot_in_the_server_gets_own_lessons_in_a_dm(learner):
    assert await offered(learner.in_dm()) == [True, True]


async def test_membership_of_one_server_is_enough_when_the_look_up_in_another_fails(world, learner):
    world.app.config = replace(world.app.config, course_guilds=(5, world.env.guild.id))
    world.env.inject_error("GET", "/guilds/5/members/*", status=400, code=0)
    assert await offered(learner.in_dm()) == [True, True]


async def test_lab_cards_are_public_in_the_channel_of_an_own_lesson(world, learner):
    there = learner.at(world.env.guild.create_text_channel(world.app.course.get("10").channel))
    assert not (await there.slash("generate")).private
