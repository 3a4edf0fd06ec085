import pytest


def now(world, card):
    """The card's message as it is stored."""
    return str(world.env.backend.get_message(card.message.channel_id, card.id).components)


async def test_a_corrected_error_card_cannot_post_again(world, learner):
    refused = await learner.slash("generate", temperature="3")
    again = await (await refused.press("Corriger")).submit(temperature="4")
    assert (again.id, "`4` ne convient pas" in again.text) == (refused.id, True)
    posted = await (await again.press("Corriger")).submit(temperature="1")
    assert not posted.private
    assert "Corriger" not in now(world, refused)


async def test_correcting_an_edit_updates_the_public_card(world, learner):
    card = await learner.slash("generate", seed=42)
    refused = await (await card.press("Modifier")).submit(temperature="3", seed="7")
    refused = await (await refused.press("Corriger")).submit(temperature="4")
    await world.restart()
    done = await (await refused.press("Corriger")).submit(temperature="1,5")
    assert (done.id, done.buttons) == (refused.id, {})
    post = learner.last_post()
    assert post.id == card.id
    assert "T 1,5 · top-p 0,9 · seed 7" in post.text


async def test_correcting_an_edit_of_someone_elses_card_leaves_it_alone(world, learner, other):
    card = await learner.slash("generate", seed=42)
    refused = await (await card.seen_by(other).press("Modifier")).submit(temperature="3")
    assert (await (await refused.press("Corriger")).submit(temperature="1,5")).private
    assert learner.last_post().text == card.text


async def submit_more(learner, **fields):
    card = await learner.slash("generate", seed=42)
    return await (await card.press_id(next(it for it in card.ids if it.endswith("more")))).submit(
        **fields
    )


async def test_english_takes_a_thousand_as_its_hint_writes_it(learner):
    await learner.slash("language", language="en")
    assert "max_tokens 1000" in (await submit_more(learner, max_tokens="1,000")).text
    assert "T 1.25" in (await learner.slash("generate", temperature="1,250")).text


async def test_penalties_without_their_separator_are_told_of_it(learner):
    assert "`0,5 ; 0`" in (await submit_more(learner, penalties="0,5 0")).text


@pytest.mark.parametrize("typed", ["., !, ?", ".,!,?"])
async def test_marks_between_commas_are_several_stops(learner, typed):
    assert "stop `.` | `!` | `?`" in (await learner.slash("generate", stop=typed)).text


async def test_words_between_commas_are_said_to_be_one_stop(learner):
    assert "une seule séquence" in (await learner.slash("generate", stop="de, la")).text
