"""/course selftest, against a Discord that behaves and one that does not."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.process.conftest import eventually
from tests.standin import payloads
from tests.standin.exchange import text_of
from tests.standin.people import TEACHER
from tests.standin.server import CALLBACK, MESSAGE, POST


async def selftest(discord, before_submitting=lambda: None, refused_click=None, **typed):
    card = await discord.slash(1, "course selftest", **TEACHER)
    for click in ("selftest_new", "selftest_kept"):
        assert card.ids[0].startswith(click) and len(card.files) == 1
        if click == refused_click:
            discord.fail("POST", CALLBACK, 400, code=50035)
        card = await discord.click(card, card.ids[0], **TEACHER)
    await eventually(lambda: "Étape 3" in text_of(discord.now(card)))  # it was first redrawn
    card.message = discord.now(card)
    form = await discord.click(card, card.ids[0], **TEACHER)
    before_submitting()
    return await discord.submit(form, **TEACHER, **typed)


def failures(report):
    return re.findall(r"❌ \*\*(.+)\*\*", report.text)


def stored(app):
    with closing(sqlite3.connect(app.config.database_file)) as connection:
        return [line for line in connection.iterdump() if '"facts"' not in line]


async def test_it_leaves_one_private_card_and_stores_nothing(discord, start):
    app = await start()
    before = stored(app)
    report = await selftest(discord)
    assert "Tout fonctionne" in report.text
    assert report.text.count("✓") == 13
    assert report.private
    assert [text_of(it) for it in discord.messages] == [report.text]
    assert discord.requests["POST", POST] == discord.requests["DELETE", MESSAGE] == 1
    assert stored(app) == before


async def test_it_is_for_teachers(discord, start):
    await start()
    assert "réservé" in (await discord.slash(7, "course selftest")).text


async def test_each_fault_is_named_with_its_fix(discord, start):
    discord.guild["channels"][0] = payloads.hidden_channel()
    discord.messages.refuses_pictures_in_edits = True
    await start()
    report = await selftest(
        discord, lambda: discord.fail("POST", CALLBACK, 400, code=50035), text="Phileas Fogg"
    )
    assert failures(report) == [
        "Réponse immédiate",
        "Image ajoutée à une carte",
        "Espace finale d’un formulaire",
        "Publication dans le salon",
    ]
    for advice in ("50035", "« Voir le salon »", "`_`", "Non essayé : mise à jour"):
        assert advice in report.text


@pytest.mark.parametrize(
    ("click", "name"),
    [("selftest_new", "Clic qui change l’image"), ("selftest_kept", "Clic qui garde l’image")],
)
async def test_a_click_that_cannot_update_its_card_is_named(discord, start, click, name):
    await start()
    assert failures(await selftest(discord, refused_click=click)) == [name]


async def test_a_forum_post_that_cannot_be_deleted_is_pointed_out(discord, start):
    discord.guild["channels"][0], discord.channel = payloads.forum(), payloads.other_channel()
    await start()
    assert failures(await selftest(discord)) == ["Messages de test effacés"]
    [thread] = discord.threads.values()
    assert "peut être supprimé" in text_of(discord.messages[thread["message"]["id"]])


@pytest.mark.parametrize("typed", ["", "Passepartout "])
async def test_a_changed_form_proves_nothing(discord, start, typed):
    await start()
    assert "Test incomplet" in (await selftest(discord, text=typed)).text
