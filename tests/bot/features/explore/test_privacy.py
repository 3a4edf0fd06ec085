"""A card gives other people only what its author showed them."""

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import select

from bot.config import Config
from bot.ops.startup import open_database
from bot.store.database import connect
from bot.store.runs import find_run
from bot.store.schema import migrate
from bot.store.tables import runs
from migrations.versions import v012_cut_cards
from tests.journeys.steps import show

SECRET = "Mon mot de passe est zanzibar, dit Phileas Fogg avec calme_"


async def written_by_hand(learner, **options):
    card = await (await learner.slash("generate", seed=42, private=True, **options)).pick("décod")
    for place in (1, 2, 1):
        card = await card.press_id(card.ids[place])
    return await card.press("finir")


async def shared(card):
    await (await (await card.pick("Partager")).press("Écrire")).submit()
    return card.person.last_post()


async def stored_for(world, person):
    query = select(runs.c.setup).filter_by(learner_id=person.id)
    return str(await world.app.db.read(lambda connection: connection.scalars(query).all()))


@pytest.mark.parametrize("how", ["shared", "shown"])
async def test_a_draft_stays_with_its_author(world, learner, other, how):
    draft = await written_by_hand(learner, prompt=SECRET)
    card = await (await draft.press("Modifier")).submit(prompt="Passepartout_")
    post = await (shared(card) if how == "shared" else show(await card.pick("Même seed")))

    async def opened_by(person):
        opened = await post.seen_by(person).press("explorer")
        return opened if how == "shared" else await opened.press("Retour")

    copy = await opened_by(other)
    assert "à la main" not in str(copy.components)
    run_id = copy.ids[0].split(":")[1]
    await copy.press("Autre seed")
    assert "zanzibar" not in await stored_for(world, other)
    assert "ne mène plus à rien" in (await copy.forge(f"hand_written:{run_id}")).text
    assert (await (await opened_by(learner)).press("écrit à la main")).text == draft.text


@pytest.mark.parametrize("how", ["shorter", "beams", "reseeded"])
async def test_no_setting_brings_back_picks_that_were_not_shared(learner, other, how):
    draft = await written_by_hand(learner)
    text = draft.text.splitlines()[1]
    if how == "shorter":
        card = await (await draft.press("Autres réglages")).submit(max_tokens="1")
    else:
        card = await (draft.pick("faisceau") if how == "beams" else draft.press("Autre seed"))
    copy = await (await shared(card)).seen_by(other).press("explorer")
    if how == "beams":
        copy = await copy.press("Revenir")
    copy = await (await copy.press("Autres réglages")).submit(max_tokens="80")
    copy = await (await copy.press("Modifier")).submit(seed="42")
    assert text not in copy.text


@pytest.mark.parametrize("hidden", ["prompt", "stop", "picks"])
@pytest.mark.parametrize("view", ["Pourquoi", "Même seed", "De T"])
async def test_a_card_that_shows_part_of_a_run_does_not_lead_into_it(learner, other, hidden, view):
    if hidden == "picks":
        run = await written_by_hand(learner)
    else:
        run = await learner.slash("generate", seed=42, private=True, **{hidden: SECRET})
    card = await run.pick(view)
    ids = [*card.ids, *(value for _, value in card.options.values())]
    [show_id] = [it for it in ids if it.startswith("show_card:")]
    post = await show(card)
    assert (post.private, post.ids) == (False, [])

    # An earlier release put that button on every post.
    old_post, old_id = await learner.slash("generate"), show_id.replace("show_", "reopen_")
    assert "qu’une partie de l’essai" in (await old_post.seen_by(other).forge(old_id)).text
    assert (await old_post.forge(old_id)).text == card.text


async def test_a_short_prompt_that_the_card_shows_can_be_explored(learner, other):
    run = await learner.slash("generate", prompt="L’*ami* [Fogg]_", private=True)
    post = await show(await run.pick("Pourquoi"))
    assert "Pourquoi" in (await post.seen_by(other).press("explorer")).text


async def test_a_card_shows_whole_what_its_form_gives(learner):
    table = await learner.slash("temperature", prompt="a" * 60 + " zanzibar " + "b" * 60)
    assert b"zanzibar" in table.file(1)
    stop = "a" * 20 + " zanzibar " + "b" * 20
    assert stop in (await learner.slash("generate", stop=stop)).text


async def test_an_old_post_of_a_table_does_not_give_the_prompt_that_it_cut(learner, other):
    table = await learner.slash("temperature", prompt=SECRET * 2, private=True)
    [show_id] = [it for it in table.ids if it.startswith("show_card:")]
    old_post = (await learner.slash("generate")).seen_by(other)
    assert "qu’une partie" in (await old_post.forge(show_id.replace("show_", "reopen_"))).text


async def test_an_upgrade_removes_the_drafts_that_had_leaked(tmp_path):
    plain = {"prompt": "Il ", "settings": {"seed": 1}, "hand_written": None}
    decoding = plain | {"prompt": SECRET, "tokens": [5, 6], "picked": [1], "origin": 9}
    finished = plain | {"prompt": SECRET, "tokens": [5, 6, 7], "picked": [1]}
    carrier = plain | {"hand_written": finished}
    rows = [
        {"id": run_id, "learner_id": learner_id, "setup": setup, "created_at": 1}
        for run_id, learner_id, setup in [(1, 7, decoding), (2, 7, carrier), (3, 8, carrier)]
    ]
    config = Config(data_dir=tmp_path)
    async with connect(config) as old:
        await old.write(migrate, "005")
        await old.write(lambda connection: connection.execute(runs.insert(), rows))
    async with open_database(config) as database:
        [own] = (await database.read(find_run, 2, 1, 7)).hand_written
        assert (own.prompt, own.tokens) == (SECRET, (5, 6, 7))
        assert (await database.read(find_run, 2, 1, 8)).hand_written == ()
        assert (await database.read(find_run, 3, 1, 8)).hand_written == ()


@pytest.mark.parametrize(
    ("command", "field", "value", "was_cut"),
    [
        ("generate", "stop", "mot de passe zanzibar", True),
        ("temperature", "prompt", SECRET * 2, True),
        ("generate", "prompt", SECRET * 2, False),  # its card had the prompt attached
        ("temperature", "prompt", SECRET, False),
    ],
)
async def test_an_older_public_card_keeps_what_it_cut(
    world, learner, other, command, field, value, was_cut
):
    def upgrade(connection):
        with Operations.context(MigrationContext.configure(connection)):
            v012_cut_cards.upgrade()

    post = await learner.slash(command, **{field: value})
    await world.app.db.write(upgrade)
    form = "Autres réglages" if field == "stop" else "Modifier"
    assert "zanzibar" in (await post.press(form)).values[field]
    assert ("qu’une partie" in (await post.seen_by(other).press("Plus chaud")).text) == was_cut
    if was_cut:
        assert "qu’une partie" in (await post.seen_by(other).press(form)).text
