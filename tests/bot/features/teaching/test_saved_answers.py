"""A teacher saves, changes and deletes an answer without leaving Discord."""

import asyncio
import errno
import json
import os
from dataclasses import replace

import pytest

from bot.errors import StoreError
from bot.features.teaching import answer_files
from bot.ops.backups import write_backup
from bot.ops.restore_backup import restore_backup
from quizzes.faq import saved
from quizzes.faq.saved import TypedAnswer
from quizzes.loading import load_folder
from tests.bot.features.ask.asking import (
    CERTIFICATE,
    LESSON_10,
    everything_stored,
    install,
    own_card,
    questions_report,
    send,
)

ANSWER = "Pas de diplôme, mais un rôle sur le serveur."
OTHER_WORDS = "y a un diplôme à la fin ?"


async def blank_form(teacher):
    return await (await (await questions_report(teacher)).press("Vos réponses")).press("Nouvelle")


async def save(teacher, title=CERTIFICATE, text=ANSWER, **fields):
    return await (await blank_form(teacher)).submit(title=title, text=text, **fields)


async def from_apps(teacher, message):
    command = teacher.actor.context_menu(teacher.channel, "Enregistrer pour /ask", message)
    return await teacher.do(command)


async def found(person, question=OTHER_WORDS):
    return (await person.slash("ask", question=question)).text


def files(world):
    return sorted(world.config.lessons_dir.glob("answer-*"))


def pinged(world):
    post = world.env.backend.get_message(world.channel.id, world.channel.last_message.id)
    return list(post.ping_user_ids), list(post.ping_role_ids), post.mention_everyone


@pytest.fixture
def colleague(world):
    return world.person("Collègue", world.env.guild, [world.env.guild.roles["Prof"]])


async def test_a_question_is_answered_once_and_known_from_then_on(world, learner, other, teacher):
    assert "pas sûr" in await found(other)
    await send(learner, CERTIFICATE)
    report = await (await teacher.slash("course report")).press("Questions posées")
    form = await report.press("Répondre")
    assert form.values == {"title": CERTIFICATE, "text": "", "phrasings": CERTIFICATE}
    card = own_card(await form.submit(text=ANSWER))
    assert card.private and "Enregistrée" in card.text and "Publiée dans le salon" in card.text
    assert ANSWER in learner.last_post().text and pinged(world) == ([learner.id], [], False)
    assert learner.last_post().text.count("certificat") == 1
    assert ANSWER in await found(other)
    await world.restart()
    assert ANSWER in await found(other)
    report = await questions_report(teacher)
    assert "0 question en attente" in report.text
    assert "La voir" in (await report.press("Traitées")).buttons
    assert ANSWER not in await found(world.person("Inconnu", world.env.create_guild("Ailleurs")))


async def test_it_is_an_ordinary_answer_of_the_lessons_folder(teacher, minilab):
    await save(teacher)
    assert "Rien n’a changé" in (await teacher.slash("course reload")).text
    last_page = await (await teacher.slash("course preview", lesson="09")).press("Précédent")
    assert ANSWER in last_page.text and "· en service" in last_page.text
    assert (await asyncio.to_thread(minilab, "check"))[0] == 0
    printed = (await asyncio.to_thread(minilab, "ask", OTHER_WORDS, "--json"))[1]
    assert json.loads(printed)["reply"]["text"] == ANSWER


async def test_it_is_tried_changed_and_deleted(world, teacher, learner):
    card = await save(teacher)
    assert "pas sûr" in (await (await card.press("Tester")).submit(question="une attestation")).text
    form = await card.press("Modifier")
    await world.restart()
    await form.submit(text="Non.", phrasings="une attestation\r\n\r\n une attestation ")
    assert "Non." in await found(learner, "je veux une attestation")
    card = await (await (await questions_report(teacher)).press("Vos réponses")).pick("certificat")
    assert (await card.press("Modifier")).values["phrasings"] == "une attestation"
    asked = await card.press("Supprimer")
    for _ in range(2):
        asked.put_back()
        assert "Réponse supprimée" in (await asked.press("Oui")).text
    assert not files(world) and "pas sûr" in await found(learner)


async def test_the_form_starts_from_the_teachers_reply(world, learner, teacher):
    post = await send(learner, CERTIFICATE)
    reply = await teacher.actor.send(world.channel, ANSWER, reply_to=post.message)
    form = await from_apps(teacher, reply)
    assert form.values == {"title": CERTIFICATE, "text": ANSWER, "phrasings": CERTIFICATE}
    card = own_card(await form.submit())
    assert card.private and "Publiée dans le salon" in card.text
    assert pinged(world) == ([learner.id], [], False)
    assert "0 question en attente" in (await questions_report(teacher)).text


async def test_a_reply_that_mentions_the_asker_is_not_posted_again(world, learner, teacher):
    post = await send(learner, CERTIFICATE)
    reply = await teacher.actor.send(
        world.channel, f"<@{learner.id}> {ANSWER}", reply_to=post.message
    )
    form = await from_apps(teacher, reply)
    assert form.values == {"title": CERTIFICATE, "text": ANSWER, "phrasings": CERTIFICATE}
    assert "Enregistrée" in own_card(await form.submit()).text
    assert world.channel.last_message.id == reply.id
    assert "0 question en attente" in (await questions_report(teacher)).text


async def test_a_learners_words_are_kept_only_as_the_teacher_left_them(world, learner, teacher):
    words = "Bonjour, ici Camille Dupont. " + "Je me demande une chose. " * 20 + CERTIFICATE
    message = await learner.actor.send(world.channel, words)
    form = await from_apps(teacher, message)
    assert len(form.values["title"]) == 80 and form.values["phrasings"].split() == words.split()
    await form.submit(title=CERTIFICATE, text=ANSWER, phrasings="")
    assert "Camille" not in files(world)[0].read_text("utf-8") + await everything_stored(world)
    assert world.channel.last_message.id == message.id
    assert "réservé aux enseignants" in (await from_apps(learner, message)).text


async def test_markdown_and_mentions_in_a_question_stay_text_and_notify_only_the_asker(
    world, learner, other, teacher
):
    question = "crêpes au_sucre*2 [ici](https://a.example) <@&1> @everyone"
    await send(learner, question)
    form = await (await questions_report(teacher)).press("Répondre")
    card = own_card(await form.submit(text=f"**Oui**\t@everyone <@{other.id}>"))
    assert (
        "au\\_sucre\\*2 \\[ici\\](https\\:\u200b//a.example) \\<@\u200b" in learner.last_post().text
    )
    assert "**Oui** @everyone" in learner.last_post().text
    assert pinged(world) == ([learner.id], [], False)
    assert (await card.press("Modifier")).values["title"] == question


async def test_a_double_tap_saves_and_posts_once(world, learner, teacher):
    await send(learner, CERTIFICATE)
    # simcord submits a form only once, but a draft gives the same form twice.
    refused = await (await (await questions_report(teacher)).press("Répondre")).submit(text=" ")
    first, second = [await refused.press("Reprendre") for _ in range(2)]
    await first.submit(text=ANSWER)
    posted = world.channel.last_message.id
    assert "Enregistrée" in (await second.submit(text=ANSWER)).text
    assert len(files(world)) == 1 and world.channel.last_message.id == posted


async def test_a_saved_answer_serves_the_next_waiting_question(world, learner, other, teacher):
    await send(other, OTHER_WORDS)
    await save(teacher)
    card = await (await questions_report(teacher)).press("La voir")
    card = own_card(await card.press("Publier en réponse"))
    assert pinged(world) == ([other.id], [], False) and "Publier en réponse" not in card.buttons


async def test_other_files_stay_as_they_were_last_loaded(world, teacher, learner, caplog):
    await install(world, LESSON_10)
    (world.config.lessons_dir / "10.toml").write_text(LESSON_10.replace("mesure", "TODO"), "utf-8")
    (world.config.lessons_dir / "11.toml").write_text("id = ")
    assert "Enregistrée" in (await save(teacher)).text
    for _ in range(2):
        assert ANSWER in await found(learner)
        assert "La perte mesure" in await found(learner, "c quoi la loss")
        await world.restart()
    caplog.clear()


async def test_a_file_edited_by_hand_is_left_alone(world, teacher):
    card = await save(teacher)
    form, confirmation = await card.press("Modifier"), await card.press("Supprimer")
    [file] = files(world)
    file.write_text(edited := file.read_text("utf-8") + "section = 3\n", "utf-8")
    refused = await form.submit(text="Autre chose.")
    assert "retouché à la main" in refused.text and "Autre chose." in refused.text
    assert "retouché à la main" in (await confirmation.press("Oui")).text
    assert file.read_text("utf-8") == edited


async def test_an_answer_that_a_file_points_to_is_not_deleted(world, teacher):
    card = await save(teacher)
    [file] = files(world)
    await install(world, LESSON_10.replace('"logit"', f'"{file.stem.removeprefix("answer-")}"'))
    assert "10.toml" in (await (await card.press("Supprimer")).press("Oui")).text
    assert file.exists()
    card = await (await (await questions_report(teacher)).press("Vos réponses")).pick("perte")
    assert "dans son fichier" in card.text and "Supprimer" not in card.buttons


async def test_answers_saved_at_once_are_all_in_service(world):
    def saving(answer_id, title, seen=""):
        return answer_files.replace(world.app, answer_id, seen, TypedAnswer(title, "Voilà."))

    ids = [saved.new_id() for _ in range(5)]
    await asyncio.gather(*(saving(it, f"Question {'x' * n}y") for n, it in enumerate(ids)))
    assert {it.id for it in world.app.course.get("09").answers} == set(ids)
    seen, _ = await answer_files.read(world.app, ids[0])
    rivals = [saving(ids[0], title, seen) for title in ("Un", "Deux")]
    first, second = await asyncio.gather(*rivals, return_exceptions=True)
    assert first is None and isinstance(second, answer_files.ChangedMeanwhile)


async def test_the_second_to_change_an_answer_sees_the_first_ones_text(world, teacher, colleague):
    card = await save(teacher)
    theirs = await (await (await questions_report(colleague)).press("Vos réponses")).pick("certif")
    form, confirmation = await theirs.press("Modifier"), await theirs.press("Supprimer")
    await (await card.press("Modifier")).submit(text="Première version.")
    assert "Pas supprimée" in (await confirmation.press("Oui")).text
    refused = await form.submit(text="Seconde version, sans diplôme.")
    assert "Première version." in (await refused.press("Voir l’autre")).text
    await (await refused.press("Reprendre")).submit()
    assert "Seconde version" in await found(teacher)


async def test_two_teachers_on_one_question_post_one_answer(world, learner, teacher, colleague):
    await send(learner, CERTIFICATE)
    forms = [await (await questions_report(it)).press("Répondre") for it in (teacher, colleague)]
    await forms[0].submit(text=ANSWER)
    refused = await forms[1].submit(text="Non.")
    assert "déjà cette question pour titre" in refused.text
    card = await (await refused.press("Reprendre")).submit(title="Et un diplôme ?")
    assert "rien de plus n’a été publié" in card.text and ANSWER in learner.last_post().text
    assert len(files(world)) == 2


async def test_nothing_typed_is_lost_to_a_read_only_folder(world, teacher, monkeypatch, caplog):
    def read_only(*arguments):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    with monkeypatch.context() as patch:  # permissions would not stop root
        patch.setattr(answer_files, "write_whole", read_only)
        refused = await save(teacher, phrasings="un diplôme")
    assert "Read-only file system" in refused.text and "Read-only" in caplog.text
    assert "pas sûr" in await found(teacher)
    caplog.clear()
    await world.restart()
    form = await refused.press("Reprendre")
    assert form.values == {"title": CERTIFICATE, "text": ANSWER, "phrasings": "un diplôme"}
    assert "Enregistrée" in (await form.submit()).text


async def test_nothing_typed_is_lost_to_a_failing_database(world, teacher, monkeypatch, caplog):
    async def failing(*arguments):
        raise StoreError("the disk is full")

    form = await blank_form(teacher)
    monkeypatch.setattr(world.app.db, "write", failing)
    refused = await form.submit(title=CERTIFICATE, text=ANSWER)
    assert "non enregistrée" in refused.text and ANSWER in refused.text and not files(world)
    caplog.clear()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " ? "}, "au moins un mot"),
        ({"text": " "}, "et une réponse"),
        ({"title": "x" * 81}, "dépasse de 1 caractère la limite de 80"),
        ({"text": "🦆" * 2000}, "dépasse de 2 500 caractères"),
        ({"text": "`" * 4000}, "dépasse de 2 500 caractères"),
        ({"phrasings": "x" * 301}, "300 caractères au plus"),
        ({"phrasings": "\n".join(map(str, range(101)))}, "au plus 100 autres"),
    ],
)
async def test_a_refused_form_comes_back_as_it_was(world, teacher, fields, cause):
    refused = await save(teacher, **fields)
    assert cause in refused.text and not files(world)
    values = (await refused.press("Reprendre")).values
    assert all(values[name] == typed.strip() for name, typed in fields.items())


async def test_past_200_answers_a_new_one_is_refused_and_an_old_one_can_be_changed(world, teacher):
    world.config.lessons_dir.mkdir()
    for n in range(200):
        text = saved.file_text(f"{n:012}", TypedAnswer(f"Sujet {n}", "🦆" * 750))
        (world.config.lessons_dir / saved.file_name(f"{n:012}")).write_text(text, "utf-8")
    await teacher.slash("course reload")
    assert "déjà 200 réponses" in (await save(teacher)).text
    listed = await (await questions_report(teacher)).press("Vos réponses")
    form = await (await listed.choose(next(iter(listed.options.values()))[1])).press("Modifier")
    assert "Enregistrée" in (await form.submit(text="Plus court.")).text


async def test_a_backup_takes_it_to_a_new_host(world, teacher, tmp_path):
    await save(teacher)
    write_backup(world.config, backup := tmp_path / "backup.zip")
    new_host = replace(world.config, data_dir=tmp_path / "new")
    new_host.make_data_dir()
    await restore_backup(new_host, backup, world.clock())
    [answer] = load_folder(new_host.lessons_dir).course.get("09").answers
    assert answer.text.fr == ANSWER
    assert saved.version_of(next(new_host.lessons_dir.iterdir()).read_text("utf-8"))
