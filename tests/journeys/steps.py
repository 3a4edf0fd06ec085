"""Steps and look-ups that the tests of several features share."""

import csv
import io
import re
import zipfile

from quizzes.lessons import Course

# What /generate writes with the default settings and seed 42.
SEED_42 = "seraille passeparty, qu'un comme se de de de travec arrêt à Bombay"


async def show(card):
    shows_in_menu = any("Montrer" in label for label in card.options)
    return await (card.pick("Montrer") if shows_in_menu else card.press("Montrer"))


async def walk(card, steps):
    for _ in range(steps):
        result = await card.press_id(card.ids[0])
        card = await result.press_id(result.ids[0])
    return card


async def typed(person, answer):
    card = await person.slash("quiz", lesson="10")
    return await (await card.press_id(card.ids[0])).submit(answer=answer)


def keep_only(world, source_id):
    """Leave lesson 09 with one question or family, so that practice must draw it."""
    lesson = world.app.course.get("09")
    kept = {
        key: tuple(it for it in getattr(lesson, key) if it.id == source_id)
        for key in ("questions", "computed")
    }
    world.app.course = Course([lesson.model_copy(update=kept)])


async def practise(world, learner, source_id):
    start = await learner.slash("quiz")
    keep_only(world, source_id)
    return await start.press("entraîner")


def code_on(card):
    return re.search(r"MINILAB-\w+-\w{16}", card.text)[0]


async def my_data(person):
    return await (await person.slash("progress")).pick("Mes données")


async def erase(person):
    return await (await (await my_data(person)).press("Tout effacer")).pick("Oui")


def has_role(world, person):
    role_id = world.app.config.pass_roles[0][1]
    return role_id in world.env.backend.get_member(world.env.guild.id, person.id).role_ids


def rows_in(card):
    data = card.file()
    if card.files[0].filename.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = archive.read(card.files[0].filename.removesuffix(".zip"))
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=";"))
