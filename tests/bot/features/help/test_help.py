import re

from tests.bot.features.ask.asking import LESSON_10, install


def commands(card):
    return re.findall(r"`/([\w ]+)`", card.text)


async def test_help_leads_with_asking_generating_and_the_quiz(learner):
    card = await learner.slash("help")
    assert commands(card)[:3] == ["ask", "generate", "quiz"]
    assert list(card.buttons)[:3] == ["Poser une question", "Générer", "Faire le quiz"]
    assert "leçon 09" not in card.text


async def test_in_another_lessons_channel_they_lead_with_that_lesson(world, learner, teacher):
    await install(world, LESSON_10)
    channel = world.env.guild.create_text_channel("questions-entrainement")
    welcome = (await teacher.at(channel).slash("course welcome")).seen_by(learner.at(channel))
    for card in (await learner.at(channel).slash("help"), welcome):
        assert card.text.startswith("### Leçon 10 · L’entraînement")
        assert "appartiennent à la leçon 09" in card.text
        assert "La perte baisse-t-elle" in (await card.press("Faire le quiz")).text


async def test_the_welcome_cards_buttons_answer_in_private_and_leave_it_alone(
    world, teacher, learner
):
    pinned = await teacher.slash("course welcome")
    assert not pinned.private
    await world.restart()
    for person in (learner, teacher):
        card = pinned.seen_by(person)
        replies = {
            "Un logit est": await (await card.press("Poser")).submit(question="c quoi un logit"),
            "Phileas Fogg": await card.press("Générer"),
            "Le classement": await card.press("Température"),
            "Étape 1": await card.press("Visite"),
            "sur 3": await card.press("quiz"),
        }
        for expected, reply in replies.items():
            assert reply.private and expected in reply.text and "copie" not in reply.text
    assert (
        world.env.backend.get_message(world.channel.id, pinned.id).components == pinned.components
    )


async def test_only_teachers_post_it(learner):
    refused = await learner.slash("course welcome")
    assert refused.private and "réservé aux enseignants" in refused.text
