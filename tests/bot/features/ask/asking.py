"""What the tests of /ask share."""

import json

from sqlalchemy import select

from bot.features.teaching.actions import Action
from bot.store.tables import metadata
from tests.journeys.harness import Shown

OFF_TOPIC = "une recette de crêpes sans gluten"
CERTIFICATE = "Est-ce qu’on reçoit un certificat à la fin du cours ?"
LESSON_10 = """
id = "10"
slot = 10
number = 10
title = "L’entraînement"
channel = "questions-entrainement"
url = "https://example.org/10"
sections = { 1 = { title = "la perte", url = "https://example.org/10#perte" } }
skills = { loss = "La perte" }

[[questions]]
id = "loss-falls"
skill = "loss"
text = "La perte baisse-t-elle ?"
answer = true

[[answers]]
id = "loss"
title = "Qu’est-ce que la perte ?"
text = "La perte mesure l’erreur du modèle."
phrasings = ["c quoi la loss", "la fonction de perte sert à quoi", "pourquoi la loss baisse"]
section = 1
skill = "loss"
related = ["logit"]
"""


async def send(person, question=OFF_TOPIC):
    return await (await person.slash("ask", question=question)).press("Demander au salon")


async def pick_message(person, text, author=None):
    message = await (author or person).actor.send(person.channel, text)
    return await person.do(
        person.actor.context_menu(person.channel, "Répondre avec MiniLab", message)
    )


async def install(world, text, name="10.toml"):
    folder = world.config.lessons_dir
    folder.mkdir(exist_ok=True, parents=True)
    (folder / name).write_text(text, "utf-8")
    return await world.people[-1].slash("course reload")


async def questions_report(person):
    return await (await person.slash("help")).forge(Action.WAITING.id(0, 1))


async def everything_stored(world):
    def dump(connection):
        return [
            list(row) for it in metadata.sorted_tables for row in connection.execute(select(it))
        ]

    return json.dumps(await world.app.db.read(dump), ensure_ascii=False)


def own_card(shown):
    """The private card of someone whose press has also posted `shown` in the channel."""
    return Shown(shown.person, shown.result, shown.result.response)
