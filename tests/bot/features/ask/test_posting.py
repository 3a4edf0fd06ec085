import json

from bot.store import learners, sent_questions
from bot.store.expiry import delete_expired
from tests.bot.features.ask.asking import (
    OFF_TOPIC,
    everything_stored,
    own_card,
    pick_message,
    questions_report,
    send,
)


async def pass_days(world, days):
    world.clock.pass_days(days)
    await world.app.db.write(delete_expired, world.app.now())


async def test_an_answer_is_shown_under_its_question_and_others_can_use_it(learner, other):
    card = await learner.slash("ask", question="@everyone **top k 5** ça fait quoi ?")
    post = await card.press("Partager")
    assert not post.private and post.text.startswith(f"**<@{learner.id}> a demandé :**\n> @\u200b")
    assert r"\*\*top k 5\*\*" in post.text and "### Que fait top-k ?" in post.text
    lab = await post.seen_by(other).press("Essayer")
    assert lab.private and "**5 tokens**" in lab.text
    assert learner.last_post().text == post.text
    kept = own_card(card)
    assert kept.text == f"C’est publié dans {learner.channel.mention}.\n{card.text}"
    assert set(card.buttons) - set(kept.buttons) == {"Partager"}


async def test_from_elsewhere_a_question_goes_to_the_lessons_channel_once(world, learner):
    elsewhere = learner.at(world.env.guild.create_text_channel("general"))
    card = await elsewhere.slash("ask", question=OFF_TOPIC)
    assert "C’est publié" in (await card.press("Demander au salon")).text
    assert learner.last_post().text.splitlines() == [
        f"**<@{learner.id}> demande :**",
        OFF_TOPIC,
        f"-# En répondant, mentionnez <@{learner.id}> pour l’avertir.",
    ]
    card.put_back()
    assert "déjà dans le salon" in (await card.press("Demander au salon")).text


async def test_posts_share_the_sharing_limit(learner, teacher):
    for k in range(2, 7):
        card = await learner.slash("ask", question=f"que fait top k {k} ?")
        assert not (await card.press("Partager")).private
    refused = await send(learner)
    assert refused.private and "Réessayez dans" in refused.text
    assert OFF_TOPIC not in (await questions_report(teacher)).text


async def test_a_double_tap_posts_an_answer_once(world, learner, teacher):
    answer = await learner.slash("ask", question="c quoi un logit")
    preview = await pick_message(teacher, "c quoi un logit", learner)
    for card, label in [(answer, "Partager"), (preview, "Publier")]:
        assert not (await card.press(label)).private
        card.put_back()
        again = await card.press(label)
        assert again.private and "déjà dans le salon" in again.text
    await world.restart()
    assert "déjà dans le salon" in (await preview.press("Publier")).text
    world.clock.pass_days(1)
    assert not (await preview.press("Publier")).private


async def test_a_long_question_is_kept_to_be_shortened(learner):
    question = ("Ma pâte à crêpes fait des grumeaux. " * 60).strip()
    refusal = await send(learner, question)
    assert "600 caractères" in refusal.text and list(refusal.buttons) == ["Modifier"]
    form = await refusal.press("Modifier")
    assert form.values == {"question": question}
    assert "600 caractères" in (await form.submit(question=question[:601])).text
    form = await refusal.press("Modifier")
    assert (await form.submit(question=question[:600])).text.split("\n")[1] == question[:600]


async def test_a_question_about_a_run_is_listed_and_answered_like_any_other(
    world, learner, teacher
):
    offer = await (await learner.slash("generate", seed=42)).pick("Partager")
    await (await offer.press("Écrire")).submit(question="c quoi un logit")
    assert "c quoi un logit" in (await questions_report(teacher)).text
    picking = teacher.actor.context_menu(
        world.channel, "Répondre avec MiniLab", world.channel.last_message
    )
    post = await (await teacher.do(picking)).press("Publier")
    assert post.text.startswith(f"<@{learner.id}>, ") and "Un logit est la note" in post.text
    [sent] = await world.app.db.read(sent_questions.recent, world.env.guild.id, world.app.now())
    assert sent.answered_at


async def test_without_a_typed_question_asking_the_channel_takes_a_form(world, learner):
    answer = await (await learner.slash("ask")).pick("Que fait top-k")
    form = await (await answer.press("pas ma question")).press("Demander au salon")
    world.app.shares.wait = lambda user: 60
    refused = await form.submit(question="Et pour les images ?")
    assert "> Et pour les images ?" in refused.text
    del world.app.shares.wait
    post = await refused.press("Réessayer")
    assert not post.private and post.text.split("\n")[1] == "Et pour les images ?"


async def test_a_message_is_answered_with_a_link_and_its_text_is_not_kept(world, teacher, learner):
    preview = await pick_message(teacher, "Zorglub demande ce que fait top k 5 ?", learner)
    message = world.channel.last_message
    assert preview.private and "Il reste 5 tokens" in preview.text
    await world.restart()
    post = await preview.press("Publier")
    assert not post.private and "Il reste 5 tokens" in post.text
    assert f"/channels/{world.env.guild.id}/{world.channel.id}/{message.id})" in post.text
    assert post.text.startswith(f"<@{learner.id}>, **<@{teacher.id}>** répond")
    assert "Zorglub" not in await everything_stored(world)


async def test_the_answer_to_a_message_can_be_changed_and_stays_in_its_channel(world, teacher):
    elsewhere = teacher.at(world.env.guild.create_text_channel("general"))
    preview = await pick_message(elsewhere, "c quoi un logit")
    changed = await (await preview.pick("Toutes les questions")).pick("Que fait top-k")
    assert "Changer de réponse" in changed.menus[0]["placeholder"]
    await changed.press("Publier")
    assert "[ce message]" in elsewhere.last_post().text
    assert "### Que fait top-k ?" in elsewhere.last_post().text


async def test_a_question_that_the_bot_posted_can_be_answered_too(world, teacher, learner):
    card = await (await learner.slash("ask", question="c quoi un logit")).press("pas ma question")
    await card.press("Demander au salon")
    command = teacher.actor.context_menu(
        world.channel, "Répondre avec MiniLab", world.channel.last_message
    )
    assert "Un logit est la note" in (await teacher.do(command)).text


async def test_a_message_that_has_no_sure_answer_is_not_given_one(teacher, learner):
    card = await pick_message(teacher, "c'est quoi top-p dans vLLM ?", learner)
    assert "pas sûr" in card.text and "Demander au salon" not in card.buttons
    assert "Publier cette réponse" in (await card.press("1")).buttons
    assert "pas de question écrite" in (await pick_message(teacher, "🦆", learner)).text


async def test_teachers_see_what_was_sent_and_how_many_people_opened_what(learner, other, teacher):
    for person in (learner, learner, other, teacher):
        await person.slash("ask", question="c quoi un logit")
    await learner.in_dm().slash("ask", question="Que fait top-k ?")
    await learner.slash("ask", question="comment cuire du riz")
    await send(other)
    waiting = await questions_report(teacher)
    report = waiting.text + (await waiting.press("Bilan")).text
    assert "logit ? · 2 personnes\n- Que fait top-k ? · 1 personne" in report
    assert "1 question en attente" in report and OFF_TOPIC in report
    assert "riz" not in report and "c quoi" not in report and str(other.id) not in report
    summary = (await teacher.slash("course report")).text
    assert f"\n**1 question en attente**\n- {OFF_TOPIC}\n\n" in summary
    assert "réservé aux enseignants" in (await questions_report(learner)).text


async def test_another_servers_questions_are_not_in_the_report(world, learner, teacher):
    await learner.slash("help")
    abroad = world.person(learner.actor.user, world.env.create_guild("Ailleurs"))
    await abroad.slash("ask", question="c quoi un logit")
    assert not (await send(abroad)).private
    report = await questions_report(teacher)
    assert "0 question en attente" in report.text
    assert "Aucun élève" in (await report.press("Bilan")).text


async def test_the_report_pages_through_every_question(world, learner, teacher):
    for number in range(7):
        world.clock.now += 120
        await send(learner, f"{OFF_TOPIC} pour {number + 2} personnes")
    first = await questions_report(teacher)
    assert "pour 8 " in first.text and "pour 2 " not in first.text
    assert "pour 2 " in (await (await first.press("Suivant")).press("Suivant")).text


async def test_questions_are_exported_and_erased(world, learner, teacher):
    await learner.slash("ask", question="c quoi un logit")
    await send(learner)
    exported = await world.app.db.read(learners.export, learner.id)
    assert [it["question"] for it in exported["sent_questions"]] == [OFF_TOPIC]
    assert [it["answer"] for it in exported["opened_answers"]] == ["logit"]
    assert "c quoi un logit" in json.dumps(exported["inquiries"])
    await world.app.eraser.erase(learner.id, world.app.now())
    stored = await everything_stored(world)
    assert "crêpes" not in stored and "logit" not in stored


async def test_typed_words_last_a_day_and_sent_ones_as_long_as_runs(world, learner):
    answer = await learner.slash("ask", question="Zorglub demande ce que fait top k 5 ?")
    unsure = await learner.slash("ask", question="comment cuire du riz")
    await send(learner)
    await pass_days(world, 1)
    stored = await everything_stored(world)
    assert "Zorglub" not in stored and "riz" not in stored and "crêpes" in stored
    assert "Il reste 5 tokens" in (await answer.press("Partager")).text
    assert "Écrire ma question" in (await unsure.press("Demander au salon")).buttons
    await pass_days(world, 89)
    stored = await everything_stored(world)
    assert "crêpes" not in stored and "top-k" not in stored
    assert "**3 tokens**" in (await answer.press("Essayer")).text
