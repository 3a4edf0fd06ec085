import re

import pytest

from bot.store import learners


@pytest.fixture
async def asked(teacher):
    return await teacher.slash("live", question="top-k-freed")


def letter_of(card, words):
    return re.search(rf"\*\*([A-D])\.\*\* [^\n]*{words}", card.text)[1]


def vote(card, person, words):
    return card.seen_by(person).press_id(card.buttons[letter_of(card, words)]["custom_id"])


async def test_a_round_from_question_to_second_vote(world, asked, learner, other):
    assert not asked.private
    assert (await vote(asked, learner, "Au favori")).private
    await vote(asked, learner, "selon le poids")
    await vote(asked, other, "parts égales")
    assert "réservé aux enseignants" in (await asked.seen_by(learner).press("Révéler")).text

    result = await asked.press("Révéler")
    assert (result.id, "réponses : 1 sur 2" in result.text) == (asked.id, True)
    assert "Piège : partage du reste à parts égales" in result.text
    assert "Élève" not in result.text + result.files[0].description
    assert (await world.app.db.read(learners.export, learner.id))["votes"] == []

    again = await result.press("Revoter")
    assert (again.private, letter_of(again, "Au favori")) == (False, letter_of(asked, "Au favori"))
    assert "déjà été lancée" in (await result.press("suivante")).text
    await vote(again, other, "selon le poids")
    second = await again.press("Révéler")
    assert f"{letter_of(asked, 'parts égales')}: 1 / 0" in second.files[0].description
    assert "40 %" not in (await second.press("suivante")).text


async def test_a_vote_after_the_reveal_is_refused(asked, learner):
    result = await asked.press("Révéler")
    assert "0 sur 0" in result.text
    assert "clos" in (await result.seen_by(learner).forge(asked.ids[0])).text


async def test_a_round_outlasts_its_token_and_a_restart(world, asked, learner, other):
    await vote(asked, learner, "selon le poids")
    await world.env.advance_time(20 * 60)
    await world.restart()
    await vote(asked, other, "selon le poids")
    assert "**2 votes**" in asked.seen_by(other).text
    assert "2 sur 2" in (await asked.press("Révéler")).text


async def test_the_class_is_the_wheel(world, teacher):
    card = await teacher.slash("live", top_p="0,3")
    drawn = []
    for number in range(20):
        person = world.person(f"p{number}", world.env.guild)
        first, second = [(await card.seen_by(person).press("Lancer")).text for _ in range(2)]
        assert first == second
        drawn.append(re.search("`(.)`", first)[1])
    assert set(drawn) == {"e", "␣"}
    assert f"`e` : {drawn.count('e')} fois sur 20" in (await card.press("Révéler")).text


async def test_each_vote_has_its_own_number(asked):
    for number in (2, 3, 4):
        asked = await (await asked.press("Révéler")).press("Revoter")
        assert f"Vote n° {number}" in asked.text
    assert "Vote n° 3 / Vote n° 4" in (await asked.press("Révéler")).files[0].description


async def test_a_second_vote_comes_before_the_answer(world, asked, learner, other):
    assert "Personne n’a encore voté" in (await asked.press("Revoter")).text
    await vote(asked, learner, "parts égales")
    await vote(asked, other, "selon le poids")
    assert "réservé aux enseignants" in (await asked.seen_by(learner).press("Revoter")).text

    again = await asked.press("Revoter")
    assert (again.id, "Vote n° 2" in again.text, "**0 vote**" in again.text) == (
        asked.id,
        True,
        True,
    )
    assert not (again.files or "✅" in again.text or "Piège" in again.text)
    assert (await world.app.db.read(learners.export, learner.id))["votes"] == []
    assert "Personne n’a encore voté" in (await again.press("Revoter")).text
    for stale, refusal in zip(asked.ids[-3:], ("clos", "clos", "déjà été lancée"), strict=True):
        reply = await again.forge(stale)
        assert (reply.private, refusal in reply.text) == (True, True)
        again.put_back()

    await world.restart()
    for person in (learner, other):
        await vote(again, person, "selon le poids")
    result = await again.press("Révéler")
    assert "2 sur 2" in result.text
    assert f"{letter_of(asked, 'selon le poids')}: 1 / 2" in result.files[0].description


async def test_a_teachers_vote_or_spin_is_not_counted(asked, teacher, learner):
    assert "pas compté" in (await vote(asked, teacher, "selon le poids")).text
    await vote(asked, learner, "parts égales")
    assert "0 sur 1" in (await asked.press("Révéler")).text
    wheel = await teacher.slash("live", kind="wheel")
    assert "pas compté" in (await wheel.press("Lancer")).text
    assert "0 fois sur 0" in (await wheel.press("Révéler")).text


async def test_the_wheel_says_what_is_read_and_names_all_that_was_drawn(world, teacher):
    card = await teacher.slash("live", temperature="2")
    assert "ne lit que la fin du prompt : `r`." in card.text
    drawn = set()
    for number in range(15):
        spin = await card.seen_by(world.person(f"p{number}", world.env.guild)).press("Lancer")
        drawn.add(re.search("`(.)`", spin.text)[1])
    result = await card.press("Révéler")
    rare = set(re.findall("`(.)` × ", result.text))
    charted = set(re.findall("; (.):", result.files[0].description.replace("espace", "␣")))
    assert rare and rare <= drawn <= rare | charted
    assert "du prompt : `r`" in result.text


async def test_questions_are_suggested_by_their_words(teacher):
    offered = await teacher.suggestions("live", "question", "chance après")
    assert offered["top-k-share"] == "top-k-share · Une chance après top-k"
    assert not any(
        "`" in it or "**" in it
        for it in (await teacher.suggestions("live", "question", "")).values()
    )
