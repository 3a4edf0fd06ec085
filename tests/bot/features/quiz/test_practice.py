import re

import pytest
from sqlalchemy import select

from bot.chat.clicks import ROUTES, Route
from bot.features.quiz import practise_on
from bot.store import tables
from tests.journeys.steps import practise


async def test_a_slip_is_named_worked_out_and_opened_in_the_lab(world, learner):
    card = await practise(world, learner, "top-k-share")
    feedback = await learner.answer(card, right=False)
    assert "Le piège :" in feedback.text or "987" in feedback.text
    share = re.search(r"on renormalise : \d+ ÷ \d+ . \*\*(\d+) %", feedback.text)[1]
    assert "section 05" in feedback.text
    lab = await feedback.press("labo")
    assert (lab.private, lab.id == feedback.id) == (True, False)
    token = re.search("maintenant (`.`)", card.text)[1]
    assert re.match(f"### {token} (passe de .*|reste) à {share} %", lab.text)


async def test_the_lab_stays_shut_until_the_answer(world, learner):
    card = await practise(world, learner, "top-k-share")
    assert "ne mène plus à rien" in (await card.forge(f"to_lab:{card.ids[0].split(':')[1]}:0")).text


async def test_an_unreadable_number_is_not_counted(world, learner):
    card = await practise(world, learner, "top-k-half")
    card = await (await card.press("Saisir")).submit(answer="les 3/4")
    assert "elle n’est donc pas comptée" in card.text
    form = await card.press("Corriger")
    assert form.values == {"answer": "les 3/4"}
    feedback = await form.submit(answer="0,3")
    assert "Le piège : renormalisation oubliée" in feedback.text
    again = await feedback.press("suivante")
    assert "Bonne réponse\n" in (await (await again.press("Saisir")).submit(answer="75%")).text


@pytest.mark.parametrize("question_id", ["top-k-share", "top-k-half", "greedy-name"])
async def test_a_learner_who_does_not_know_is_shown_the_answer(
    world, learner, teacher, question_id
):
    card = await practise(world, learner, question_id)
    card = await (await card.press("Saisir")).submit(answer=" ")
    assert "Bonne réponse" not in card.text
    feedback = await card.press("Je ne sais pas")
    assert "**Bonne réponse :**" in feedback.text and "Votre réponse" not in feedback.text
    card.put_back()
    assert (await card.press("Je ne sais pas")).text == feedback.text
    query = select(tables.answers.c.given, tables.answers.c.correct)
    assert await world.app.db.read(lambda it: it.execute(query).all()) == [("", False)]
    assert "→ « Je ne sais pas »" in (await teacher.slash("course report")).text
    await (await teacher.slash("language")).press("English")
    assert "→ “I don’t know”" in (await teacher.slash("course report")).text


async def test_practice_neither_validates_nor_harms(learner, other):
    await other.take_quiz()
    for person, right, state in (
        (learner, True, "à valider"),
        (other, False, "validée · 1 tentative"),
    ):
        card = await (await person.slash("quiz", lesson="9")).press("entraîner")
        for _ in range(4):
            card = await (await person.answer(card, right)).press("suivante")
        assert state in (await person.slash("progress")).text


async def test_progress_shows_mastery_and_what_is_due(world, learner):
    await learner.take_quiz([True, False, True])
    card = await learner.slash("progress")
    assert ("⚪" in card.text, list(card.buttons)) == (False, ["Faire le quiz", "S’entraîner"])
    card = await card.pick("compétences")
    assert [card.text.count(marks) for marks in ("1/1", "0/1", "⚪", "à revoir")] == [
        2,
        1,
        5,
        0,
    ]
    world.clock.pass_days(1)
    card = await (await learner.slash("progress")).pick("compétences")
    skill = re.search(r"🟠 (.*) \*\*0/1\*\* · à revoir", card.text)[1]
    assert f"Entraînement · {skill}" in (await card.press("entraîner")).text


async def test_passing_unlocks_the_bonus(world, learner):
    locked = await learner.slash("quiz", lesson="bonus")
    assert "Validez d’abord : **Leçon 09" in locked.text
    assert (await learner.suggestions("quiz", "lesson", "LOIN"))["09-bonus"].startswith("🔒")
    assert "Vous débloquez **Bonus" in (await learner.take_quiz()).text

    assert "Leçon 09" in (await learner.slash("quiz")).text
    elsewhere = learner.at(world.env.guild.create_text_channel("general"))
    question = await (await elsewhere.slash("quiz")).press("Faire le quiz")
    assert "Min-p" in (await question.press("Mémo")).text
    assert "`MINILAB-G1-" in (await elsewhere.take_quiz()).text
    assert world.app.course.get("09-bonus").number is None
    assert "Aucune leçon" in (await learner.slash("quiz", lesson="42")).text


async def test_a_stored_answer_is_shown_with_the_grade_that_it_got(world, learner):
    card = await practise(world, learner, "sampling-name")
    await (await card.press("Saisir")).submit(answer="seed")
    await world.app.db.write(lambda it: it.execute(tables.answers.update().values(correct=False)))
    card.put_back()
    assert "Ce n’est pas ça" in (await card.press("Saisir")).text


async def test_practice_on_a_topic_leaves_an_open_question_waiting(world, learner, monkeypatch):
    async def on_topic(turn, question_id: str, skill: str):
        return await practise_on(turn, "09", [question_id], skill)

    async def asked(topic):
        card = await (await learner.slash("progress")).forge(f"topic:{topic}")
        attempt_id = int(card.ids[0].split(":")[1])
        return attempt_id, await world.answer_key(learner, attempt_id)

    monkeypatch.setitem(ROUTES, "topic", Route(on_topic))
    first, question = await asked("top-k-freed:top-p")
    assert question.id == "top-k-freed"
    assert (await asked("gone:stopping"))[1].skill == "stopping"
    assert (await asked("top-k-freed:top-p"))[0] == first
    assert (await asked("gone:gone"))[0]


async def test_a_sentence_is_told_how_many_words_are_wanted(world, learner):
    card = await practise(world, learner, "greedy-name")
    card = await (await card.press("Saisir")).submit(answer="je crois que c’est le glouton")
    assert "Je n’ai pas compris votre réponse" in card.text
    assert "**Attendu :** un seul terme (de 1 à 3 mots), bien orthographié" in card.text


async def test_a_nul_that_postgres_could_not_store_is_dropped_from_a_form(world, learner):
    card = await practise(world, learner, "greedy-name")
    card = await (await card.press("Saisir")).submit(answer="glou\0ton")
    assert "✅ Bonne réponse" in card.text and "`glouton`" in card.text
