"""The report on /ask."""

from bot.store.expiry import delete_expired
from tests.bot.features.ask.asking import (
    CERTIFICATE,
    OFF_TOPIC,
    everything_stored,
    questions_report,
    send,
)


async def usage(teacher):
    return (await (await questions_report(teacher)).press("Bilan")).text


async def test_waiting_questions_are_apart_from_the_others(world, learner, other, teacher):
    post = await send(learner, CERTIFICATE)
    await send(other, OFF_TOPIC)
    summary = (await teacher.slash("course report")).text
    assert summary.index("**2 questions en attente**") < summary.index("a hésité")
    report = await questions_report(teacher)
    assert f"/{world.channel.id}/{post.id})" in report.text
    report = await report.press_id(report.ids[1])
    assert "1 question en attente" in report.text and OFF_TOPIC not in report.text
    answered = await report.press("Traitées")
    assert OFF_TOPIC in answered.text and "certificat" not in answered.text
    last = world.channel.last_message.id
    await (await answered.press("En faire une réponse")).submit(text="Hors sujet.")
    assert world.channel.last_message.id == last


async def test_it_counts_unsure_and_rejected_answers_without_quoting_the_questions(
    world, learner, other, teacher
):
    assert "Aucun élève" in await usage(teacher)
    for person in (learner, other, teacher):
        card = await person.slash("ask", question="c quoi un logit")
        if person is not other:
            await card.press("pas ma question")
    await learner.in_dm().slash("ask", question=OFF_TOPIC)
    await learner.slash("ask", question="c quoi un logit")
    await world.person("Inconnu", world.env.create_guild("Ailleurs")).slash(
        "ask", question=CERTIFICATE
    )
    for text in (await usage(teacher), (await teacher.slash("course report")).text):
        rejected, opened = text.split("Réponses rejetées")[1].split("les plus consultées")
        assert "1 question sur 4** (25 %)" in text and "crêpes" not in text
        assert "logit ? · 1 personne" in rejected and "logit ? · 1 personne" in opened


async def test_counts_and_drafts_expire(world, learner, teacher):
    await learner.slash("ask", question=OFF_TOPIC)
    form = await (await (await questions_report(teacher)).press("Vos réponses")).press("Nouvelle")
    await form.submit(title="?", text="Mon brouillon")
    world.clock.pass_days(7)
    await world.app.db.write(delete_expired, world.app.now())
    assert "Mon brouillon" not in await everything_stored(world)
    assert "1 question sur 1" in await usage(teacher)
    world.clock.pass_days(83)
    assert "Aucun élève" in await usage(teacher)
