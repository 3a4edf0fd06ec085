from tests.bot.features.progress.test_progress import code_on, erase


async def walk(card, steps):
    for _ in range(steps):
        result = await card.press_id(card.ids[0])
        card = await result.press_id(result.ids[0])
    return card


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
