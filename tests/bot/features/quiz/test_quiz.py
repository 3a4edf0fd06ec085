import pytest

from bot.store import attempts


async def test_three_right_answers_validate_the_lesson(learner):
    card = await learner.slash("quiz")
    assert (card.private, list(card.buttons)[:4]) == (True, ["A", "B", "C", "D"])
    card = await learner.take_quiz()
    assert card.private
    assert "Leçon validée" in card.text
    assert "Le site du cours garde sa propre progression" in card.text
    assert "`MINILAB-G0-" in card.text


async def test_each_answer_is_explained(world, learner):
    card = await learner.slash("quiz")
    question = await world.answer_key(learner, int(card.ids[0].split(":")[1]))
    feedback = await learner.answer(card, right=False)
    assert "Ce n’est pas ça" in feedback.text
    assert question.explanation.fr.replace("\u00a0", " ") in feedback.text
    assert f"section {question.section:02}" in feedback.text


async def test_one_wrong_answer_fails_and_the_retry_has_other_questions(world, learner):
    card = await learner.take_quiz([True, False, True])
    assert "2 sur 3" in card.text
    assert "MINILAB-0-" in (await learner.slash("progress")).text
    await learner.take_quiz()
    history = await world.app.db.read(attempts.history, learner.id, "09")
    assert len({past.question_id for past in history}) >= 5
    assert history[1].skill in {past.skill for past in history[3:]}


async def test_a_validated_lesson_is_never_lost(learner):
    await learner.take_quiz()
    assert "reste validée" in (await learner.take_quiz([False] * 3, lesson="09")).text
    assert "validée · 2 tentatives" in (await learner.slash("progress")).text


async def test_an_attempt_resumes_the_next_day_after_a_restart(world, learner):
    second = await learner.take_quiz([True])
    world.clock.pass_days(1)
    await world.restart()
    resumed = await learner.slash("quiz")
    assert "Question 2 sur 3" in resumed.text
    assert resumed.ids == second.ids
    assert "Bonne réponse" in (await learner.answer(second)).text


async def test_a_second_device_cannot_change_an_answer(world, learner):
    phone, laptop = await learner.slash("quiz"), await learner.slash("quiz")
    question = await world.answer_key(learner, int(phone.ids[0].split(":")[1]))
    right = [choice.right for choice in question.choices].index(True)
    first = await learner.answer(phone, right=False)
    assert (await laptop.press_id(laptop.ids[right])).text == first.text
    assert len(await world.app.db.read(attempts.history, learner.id, "09")) == 1


@pytest.mark.parametrize(
    "forged",
    [
        "answer:{id}:1:0",
        "answer:{id}:0:7",
        "answer:{id}:-1:0",
        "answer:{id}",
        "answer:x:0:0",
        "nothing",
        "answer:" + "9" * 30 + ":0:0",
    ],
)
async def test_a_forged_id_gets_nothing(world, learner, forged):
    card = await learner.slash("quiz")
    reply = await card.forge(forged.format(id=card.ids[0].split(":")[1]))
    assert "ne mène plus à rien" in reply.text
    assert await world.app.db.read(attempts.history, learner.id, "09") == []


async def test_nobody_answers_for_someone_else(learner, other):
    mine, theirs = await learner.slash("quiz"), await other.slash("quiz")
    assert "n’existe plus" in (await theirs.forge(mine.ids[0])).text


async def test_the_language_can_change_in_mid_attempt(learner, other):
    await learner.take_quiz([True])
    await (await learner.slash("language")).press("English")
    assert "Lesson validated" in (await learner.take_quiz([True, True])).text
    assert "Par où commencer" in (await other.slash("help")).text


async def test_slash_commands_have_one_name_and_two_descriptions(world):
    commands = [it for it in world.env.backend.commands[None].values() if it["type"] == 1]
    for entry in [*commands, *(option for it in commands for option in it.get("options", []))]:
        assert not entry.get("name_localizations")
        descriptions = entry["description_localizations"]
        assert set(descriptions) == {"fr", "en-US", "en-GB"}
        assert descriptions["fr"] == entry["description"] != descriptions["en-US"]
        assert all(len(description) <= 100 for description in descriptions.values())
