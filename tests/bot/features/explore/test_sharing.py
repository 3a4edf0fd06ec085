"""Sharing a run in the lesson's channel."""

from dataclasses import replace

from tests.journeys.steps import SEED_42


async def test_a_private_run_is_shared_and_replayed_exactly(world, learner, other):
    general = world.env.guild.create_text_channel("general")
    private = await learner.at(general).slash("generate", seed=42)
    done = await (await (await private.pick("Partager")).press("Écrire")).submit(
        question="# Pourquoi @everyone ?"
    )
    assert (done.private, world.channel.mention in done.text) == (True, True)
    post = other.last_post()
    assert f"<@{learner.id}> demande" in post.text
    assert "\\# Pourquoi @\u200beveryone" in post.text
    copy = await post.press("Rejouer")
    assert (copy.private, SEED_42 in copy.text) == (True, True)


async def test_sharing_from_a_dm_needs_a_named_channel(world, learner):
    card = await learner.in_dm().slash("generate", seed=42)
    assert "n’est pas activé" in (await card.pick("Partager")).text
    world.app.config = replace(world.app.config, share_channel=world.channel.id)
    await (await (await card.pick("Partager")).press("Écrire")).submit()
    assert SEED_42 in learner.last_post().text
    stranger = type(learner)(world, world.env.create_user("stranger"), None)
    offer = await (await stranger.slash("generate")).pick("Partager")
    assert "Vous ne pouvez pas écrire" in offer.text


async def test_a_muted_learner_cannot_post_through_the_bot(world, learner):
    guild = world.env.create_guild("other")
    member = guild.add_member(learner.actor.user)
    channel = guild.create_text_channel("questions-generation")
    person = type(learner)(world, member, guild.create_text_channel("general"))
    offer = await (await person.slash("generate")).pick("Partager")
    form = await offer.press("Écrire")
    cached = world.env.bot.get_channel(channel.id)
    await cached.set_permissions(await cached.guild.fetch_member(member.id), send_messages=False)
    refusal = await form.submit(question="Ma longue question")
    assert "Vous ne pouvez pas écrire" in refusal.text and "Ma longue question" in refusal.text
    assert channel.last_message is None
