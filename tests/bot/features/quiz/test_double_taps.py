"""The second half of a double tap lands on whatever button has taken the first one's place."""

import pytest

from bot.store import attempts, tour
from tests.journeys.lesson_files import write_lesson
from tests.journeys.steps import practise


async def tap_again(card, seconds=0.3, button=0):
    """Tap one of a card's buttons just after it appeared. True if the card stays as it is."""
    person = card.person
    person.world.clock.now += seconds
    result = await person.actor.click(card.message, custom_id=card.ids[button])
    assert (result.acknowledged, result.followups) == (True, [])
    stored = person.world.env.backend.get_message(card.message.channel_id, card.id)
    return stored.components == card.components and not result.modal


@pytest.fixture
async def check(config, teacher, learner):
    write_lesson(config, "10")
    await teacher.slash("course reload")
    return await learner.slash("quiz", lesson="10")


async def test_it_neither_answers_a_question_nor_skips_a_card(world, learner, check):
    card = check
    for answered in (1, 2, 3):
        feedback = await learner.answer(card, right=False)
        assert await tap_again(feedback)
        card = await feedback.press_id(feedback.ids[0])
        assert await tap_again(card)
        assert len(await world.app.db.read(attempts.history, learner.id, "10")) == answered
    assert await tap_again(await card.press("Réessayer"))


async def test_it_skips_no_explanation_in_practice(learner, check):
    question = await check.press("entraîner")
    assert await tap_again(question)
    assert await tap_again(await learner.answer(question))


async def test_it_gives_up_on_no_typed_question(world, learner):
    feedback = await (await practise(world, learner, "top-k-half")).press("Je ne sais pas")
    question = await feedback.press("suivante")
    assert question.ids[1].startswith("give_up:")
    assert await tap_again(question, button=1)


async def test_it_makes_no_prediction(world, learner):
    first = await learner.slash("lab")
    result = await first.press_id(first.ids[0])
    assert await tap_again(result)
    assert await tap_again(await result.press("Étape suivante"))
    assert len(await world.app.db.read(tour.steps_taken, learner.id)) == 1


async def test_it_reveals_no_new_vote(teacher):
    revealed = await (await teacher.slash("live")).press("Révéler")
    assert await tap_again(revealed)
    assert await tap_again(await revealed.press("suivante"))


async def test_a_quick_choice_counts_and_a_restart_locks_nothing(world, learner, check):
    feedback = await learner.answer(check)
    assert not await tap_again(feedback, seconds=0.8)
    feedback = await learner.answer(await learner.slash("quiz", lesson="10"))
    await world.restart()
    assert not await tap_again(feedback, seconds=0)
