"""The questions report, and an answer that a teacher saves from it."""

from bot.ui.actions import Link
from tests.bot.features.ask.asking import own_card, questions_report

CERTIFICATE = "Est-ce qu’on reçoit un certificat à la fin du cours ?"


async def own_answers(world):
    first, second, third, teacher = world.people
    await (await third.slash("ask", question="c quoi top k 5 ?")).press("pas ma question")
    await first.slash("ask", question="c’est quoi un logit ?")
    for learner, question in (
        (third, "Peut-on avoir le cours en PDF ?"),
        (second, "y a un diplôme à la fin ?"),
        (first, CERTIFICATE),
    ):
        await (await learner.slash("ask", question=question)).press("Demander")
    yield "questions-summary", await teacher.slash("course report")
    yield "questions-waiting", (card := await questions_report(teacher))
    form = await card.press_id(card.ids[0])
    yield "own-refused", (card := await form.submit(title="?", text="Pas de diplôme."))
    text = "Pas de diplôme, mais le rôle **Leçon 09 ✓** sur le serveur."
    card = await (await card.press("Reprendre")).submit(title=CERTIFICATE, text=text)
    yield "own-posted", card
    yield "own-saved", (card := own_card(card))
    yield "own-delete", await card.press("Supprimer")
    yield "questions-fitting", (card := await questions_report(teacher))
    yield "questions-answered", (card := await card.press("Traitées"))
    yield "questions-usage", (card := await card.press("Bilan"))
    yield "own-list", await card.press("Vos réponses")
    yield "own-my-data", await (await first.slash("help")).forge(Link.MY_DATA.id())


WALKS = [own_answers]
