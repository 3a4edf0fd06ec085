import pytest
from simcord import ResponseMessage

from tests.journeys.harness import Shown
from tests.journeys.steps import show


@pytest.mark.parametrize("view", ["Pourquoi", "1 000", "Même seed", "De T", "contexte", "Boucles"])
async def test_a_view_is_posted_as_it_was_seen_and_stays_so(learner, other, view):
    card = await (await learner.slash("generate", seed=42)).pick(view)
    post = await show(card)
    assert (post.private, len(post.ids), len(post.files)) == (False, 1, len(card.files))
    assert post.text == f"-# Montré par <@{learner.id}>\n{card.text}"
    for person in (other, learner):
        copy = await post.seen_by(person).press("Ouvrir")
        assert (copy.private, copy.text) == (True, card.text)
        assert (await copy.press("Retour")).private
    assert learner.last_post().components == post.components


async def test_a_private_table_is_posted_from_another_channel(world, learner):
    general = world.env.guild.create_text_channel("general")
    done = await show(await learner.at(general).slash("temperature", top_k=3))
    assert world.channel.mention in done.text
    post = learner.last_post()
    assert ("passe de 24 % à 50 %" in post.text, "privée" in post.text) == (True, False)
    assert "passe de 24 % à 50 %" in (await done.press("Retour")).text


async def test_showing_has_the_limit_of_sharing(learner):
    runs = [await learner.slash("generate", seed=seed) for seed in range(6)]
    posts = [await show(await run.pick("Même seed")) for run in runs]
    assert [post.private for post in posts] == [False] * 5 + [True]


@pytest.mark.parametrize("view", ["Même seed", "Partager"])
async def test_a_posted_card_leaves_a_way_back_and_no_button_to_post_again(learner, view):
    card = await (await learner.slash("generate", seed=42)).pick(view)
    await ((await card.press("Écrire")).submit() if view == "Partager" else show(card))
    stored = learner.world.env.backend.get_message(card.message.channel_id, card.id)
    left = Shown(learner, None, ResponseMessage(learner.world.env, stored))
    assert (left.text, len(left.ids)) == (f"C’est publié dans {learner.channel.mention}.", 1)
    assert "passeparty" in (await left.press("Retour")).text


async def test_only_explaining_cards_can_be_shown(learner):
    card = await (await learner.slash("generate")).pick("Même seed")
    refusal = await card.forge("show_card:progress")
    assert (refusal.private, "ne mène plus à rien" in refusal.text) == (True, True)


async def test_a_tap_that_overtakes_the_confirmation_posts_nothing(learner):
    card = await (await learner.slash("generate", seed=42)).pick("Même seed")
    assert not (await show(card)).private
    card.put_back()
    again = await show(card)
    assert again.private and "déjà dans le salon" in again.text
