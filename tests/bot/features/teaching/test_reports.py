import csv
import io
from dataclasses import replace

import discord
import pytest

from bot.chat.clicks import ROUTES
from bot.features.teaching.actions import Action
from bot.store import roles, tables
from tests.journeys.steps import code_on, erase, has_role, practise

TOOLS = ["course report", "course export", "course reload", "course preview", "live"]
MANAGE_SERVER = discord.Permissions(manage_guild=True)


async def rows_of(teacher):
    data = (await teacher.slash("course export")).file()
    assert data.startswith(b"\xef\xbb\xbfNom;")
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=";")
    return {row["Nom"]: row for row in rows if row["Titre"] == "Sampling et décodage"}


async def test_the_export_says_what_a_row_is(learner, teacher):
    await learner.take_quiz()
    card = await teacher.slash("course export")
    assert "compte 1 élève, à raison d’une ligne par élève et par leçon" in card.text


@pytest.mark.parametrize("tool", TOOLS)
async def test_tools_refuse_learners_other_servers_and_dms(world, learner, teacher, tool):
    own = world.env.create_guild("My own server")
    owner = world.person(
        teacher.actor.user, own, [own.create_role("boss", permissions=MANAGE_SERVER)]
    )
    for person, setting in (
        (learner, "TEACHER_ROLE"),
        (owner, "COURSE_GUILDS"),
    ):
        card = await person.slash(tool)
        assert (card.private, f"MINILAB_{setting}" in card.text) == (True, True)
    manager = world.person(
        "manager", world.env.guild, [world.env.guild.create_role("m", permissions=MANAGE_SERVER)]
    )
    assert "MINILAB_" not in (await manager.slash(tool)).text


async def test_every_teachers_button_is_checked_on_each_click(learner):
    guarded = {action for action, route in ROUTES.items() if route.teachers}
    assert set(Action) - guarded == {Action.VOTE}
    card = await learner.slash("help")
    for action in guarded:
        assert "réservé aux enseignants" in (await card.forge(action.id("09"))).text
    assert await learner.suggestions("live", "question", "") == {}


async def test_a_learner_is_told_once_on_joining(learner, teacher):
    assert not (await learner.in_dm().slash("help")).welcomed
    assert [(await learner.slash("help")).welcomed for _ in range(2)] == [True, False]
    assert not (await teacher.slash("help")).welcomed
    await erase(learner)
    assert await rows_of(teacher) == {}


async def test_the_report_counts_the_class(world, learner, other, teacher):
    third = world.people[2]
    await other.slash("restore", code=code_on(await learner.take_quiz()))
    for _ in range(3):
        await third.take_quiz([False] * 3)
    card = await teacher.slash("course report")
    assert card.private
    assert "validée par 2 élèves sur 3" in card.text
    assert "Commencée : **2**\nQuiz réussi : **1**\nRestaurée par un code : **1**" in card.text
    assert "(3 échecs ou plus) : **1**\n-# Élève C" in card.text
    assert "Erreurs les plus répandues" in card.text
    assert "**0 %** au 1er essai" in (await card.press("Par question")).text
    rows = await rows_of(teacher)
    assert [(row["État"], row["Tentatives"], row["Réponses justes"]) for row in rows.values()] == [
        ("réussie", "1", "3"),
        ("restaurée", "0", "0"),
        ("en difficulté", "3", "0"),
    ]


async def test_a_report_sees_its_own_server_and_dms_only(world, learner, other, teacher):
    elsewhere = world.person(learner.actor.user, world.env.create_guild("Another"))
    await elsewhere.take_quiz()
    await other.in_dm().take_quiz()
    assert await rows_of(teacher) == {}
    await learner.slash("help")
    await other.slash("help")
    assert [row["État"] for row in (await rows_of(teacher)).values()] == [
        "pas commencée",
        "réussie",
    ]


async def test_only_first_tries_are_counted(world, learner, teacher):
    card = await practise(world, learner, "top-k-freed")
    for right in (False, True, True):
        card = await (await learner.answer(card, right)).press("suivante")
    assert (
        "**0 %** au 1er essai, sur 1"
        in (await (await teacher.slash("course report")).press("question")).text
    )


async def test_names_stay_text_in_the_spreadsheet(world, teacher):
    names = ["=1+1", "+x", "-x", "@x", "007", "1/2", 'a;b"c', "Zoé"]
    for name in names:
        await world.person(name, world.env.guild).slash("help")
    rows = await rows_of(teacher)
    assert set(rows) == {f"'{name}" for name in names[:6]} | set(names[6:])
    assert all(row["Compte Discord"].startswith("<@") for row in rows.values())


@pytest.mark.parametrize("size", [26, 200, 5000])
async def test_a_class_of_any_size_takes_no_request_per_learner(world, teacher, size):
    def enrol(connection):
        ids = [{"learner_id": n, "id": n, "display_name": f"_{n}_" * 8} for n in range(1, size + 1)]
        connection.execute(
            tables.members.insert().values(guild_id=world.env.guild.id, joined_at=0, teacher=False),
            ids,
        )
        failed = tables.attempts.insert().values(
            lesson_id="09", mode="check", length=3, answered=3, score=1, started_at=1, questions=[]
        )
        connection.execute(
            failed, [row | {"id": 3 * row["id"] + k} for row in ids for k in range(3)]
        )

    await world.app.db.write(enrol)
    before = len(world.env.http_requests)
    assert (
        f"et {size - 10:,} de plus".replace(",", " ") in (await teacher.slash("course report")).text
    )
    assert len(await rows_of(teacher)) == size
    assert len(world.env.http_requests) - before <= 4


async def test_only_an_earned_pass_gives_the_role(world, learner, other):
    code = code_on(await learner.take_quiz())
    assert "Trois bonnes réponses" in (await other.slash("restore", code=code)).text
    assert "Trois bonnes réponses" in (await other.slash("progress")).text
    await world.env.advance_time(roles.RETRY_SECONDS)
    assert (has_role(world, learner), has_role(world, other)) == (True, False)
    await other.take_quiz()
    assert has_role(world, other)


async def test_a_refused_role_is_shown_to_the_teacher_and_granted_later(world, learner, teacher):
    world.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    assert "Leçon validée" in (await learner.take_quiz()).text
    assert not has_role(world, learner)
    assert "en attente pour 1 élève : donnez au bot" in (await teacher.slash("course report")).text
    await world.env.advance_time(roles.RETRY_SECONDS)
    assert has_role(world, learner)
    assert "en attente" not in (await teacher.slash("course report")).text


async def test_a_role_above_the_bots_costs_no_request(world, learner, teacher):
    high = world.env.guild.create_role("high", position=900)
    world.app.config = replace(world.app.config, pass_roles=(("09", high.id),))
    await learner.take_quiz()
    assert "au-dessus de celui-ci" in (await teacher.slash("course report")).text
    assert not [call for call in world.env.http_requests if "/roles/" in call.path]


async def test_an_attempt_stays_in_the_server_where_it_began(world, learner, teacher):
    elsewhere = world.person(learner.actor.user, world.env.create_guild("Another"))
    await elsewhere.take_quiz([False, False])
    assert "Question 1 sur 3" in (await learner.slash("quiz")).text
    assert (await rows_of(teacher))["Élève A"]["Réponses"] == "0"
    assert "Question 3 sur 3" in (await elsewhere.slash("quiz")).text


async def test_a_restored_lesson_stays_so_after_a_pass_elsewhere(world, learner, other, teacher):
    await other.slash("restore", code=code_on(await learner.take_quiz()))
    await world.person(other.actor.user, world.env.create_guild("Another")).take_quiz()
    assert (await rows_of(teacher))["Élève B"]["État"] == "restaurée"


async def test_a_classmates_code_does_not_unstick(learner, other, teacher):
    for _ in range(3):
        await other.take_quiz([False] * 3)
    await other.slash("restore", code=code_on(await learner.take_quiz()))
    assert "(3 échecs ou plus) : **1**" in (await teacher.slash("course report")).text
    assert (await rows_of(teacher))["Élève B"]["État"] == "en difficulté"


async def test_practice_has_columns_of_its_own(world, learner, teacher):
    await learner.take_quiz([True, True, False])
    before = (await rows_of(teacher))["Élève A"]
    card = await (await learner.slash("progress")).press("entraîner")
    world.clock.pass_days(1)
    await learner.answer(await (await learner.answer(card, right=False)).press("suivante"))
    practice = {"Réponses à l’entraînement": "2", "Réponses justes à l’entraînement": "1"}
    after = (await rows_of(teacher))["Élève A"]
    missed = {column: after[column] for column in ("Compétences manquées", "Erreurs")}
    assert after == before | practice | missed != before | practice
