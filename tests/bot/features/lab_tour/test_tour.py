from quizzes.lessons import Course
from tests.journeys.steps import code_on, erase, walk


async def test_the_tour_resumes_and_ends_at_the_quiz(world, learner):
    await walk(await learner.slash("lab"), 4)
    await world.restart()
    card = await learner.slash("lab")
    assert (card.private, "Étape 5 sur 13" in card.text) == (True, True)
    assert "Question 1 sur 3" in (await (await walk(card, 9)).press("quiz")).text


async def test_a_challenge_is_graded_on_its_outcome_and_restored(learner, other):
    card = await (await walk(await learner.slash("lab"), 13)).pick("Quatre")
    card = await (await card.press("Changer")).submit(top_p="0,48")
    assert "Pas encore" in card.text
    card = await card.press("Indice")
    form = await card.press("Changer")
    assert form.values == {"top_p": "0,48"}
    form = await (await form.submit(top_p="55")).press("Corriger")
    assert "Défi réussi" in (await form.submit(top_p="55 %")).text

    progress = await learner.slash("progress")
    assert "visite : 13 sur 13 · défis : 1 sur 8" in progress.text
    assert (
        "13 étapes de la visite et 1 défi"
        in (await other.slash("restore", code=code_on(progress))).text
    )
    await erase(learner)
    assert "visite : 0 sur 13 · défis : 0 sur 8" in (await learner.slash("progress")).text


async def test_a_refused_try_keeps_both_penalties_and_a_begun_loop_is_named(learner):
    card = await (await walk(await learner.slash("lab"), 13)).pick("boucle")
    form = await card.press("Changer")
    refusal = await form.submit(frequency_penalty="3", presence_penalty="0,5")
    assert "`3` ne convient pas" in refusal.text
    form = await refusal.press("Corriger")
    assert form.values == {"frequency_penalty": "3", "presence_penalty": "0,5", "context": "3"}
    card = await form.submit(frequency_penalty="0", presence_penalty="0", context="5")
    assert ("Pas encore" in card.text, "Une boucle commence" in card.text) == (True, True)


async def test_a_second_tour_resumes_too(world, learner):
    done = await walk(await learner.slash("lab"), 13)
    await walk(await done.press("Refaire"), 3)
    await world.restart()
    card = await learner.slash("lab")
    assert "Étape 4 sur 13" in card.text
    assert "Visite terminée" in (await card.press("défis")).text
    await walk(await learner.slash("lab"), 10)
    assert "Visite terminée" in (await learner.slash("lab")).text


async def test_a_restored_tour_is_as_complete_as_progress_says(learner, other):
    await walk(await learner.slash("lab"), 13)
    await walk(await other.slash("lab"), 2)
    await other.slash("restore", code=code_on(await learner.slash("progress")))
    assert "visite : 13 sur 13" in (await other.slash("progress")).text
    assert "Visite terminée" in (await other.slash("lab")).text


async def test_a_near_miss_is_not_rounded_up_and_a_solved_challenge_says_so(learner):
    card = await (await walk(await learner.slash("lab"), 13)).pick("écrasant")
    assert "déjà réussi" not in card.text
    card = await (await card.press("Changer")).submit(temperature="0.2201")
    assert ("Pas encore" in card.text, "**89,9 %**" in card.text) == (True, True)
    card = await (await card.press("Changer")).submit(temperature="0,1")
    assert "déjà réussi" in (await (await card.press("Tous")).pick("écrasant")).text


async def test_in_another_lessons_channel_it_leads_with_that_lesson(world, learner):
    lab = world.app.course.get("09")
    own = lab.model_copy(update={"id": "own", "slot": 20, "number": 3, "channel": "tokens"})
    world.app.course = Course([own, lab], shipped=world.app.course)
    card = await learner.at(world.env.guild.create_text_channel("tokens")).slash("lab")
    assert card.text.startswith("### Leçon 03")
    assert "fait partie de **Leçon 09" in card.text
    assert "Étape 1 sur 13" in (await card.press("laboratoire")).text


async def test_a_step_links_to_its_section(world, learner):
    linked = world.app.course.get("09").model_copy(update={"url": "https://example.org/09"})
    world.app.course = Course([linked])
    assert "[section 01 de la leçon](" in (await learner.slash("lab")).text


async def test_the_running_totals_are_shares(learner):
    card = await (await walk(await learner.slash("lab"), 13)).pick("Quatre")
    assert "48,2 % · 55,8 %" in card.text


async def test_the_lab_also_belongs_to_its_lessons_bonus(world, learner):
    bonus = world.env.guild.create_text_channel("questions-generation-bonus")
    assert "Étape 1 sur 13" in (await learner.at(bonus).slash("lab")).text
