import json
import re

import pytest

from quizzes.loading import load_course
from tests.bot.features.ask.asking import LESSON_10, install

OWN_SEED = """
[[answers]]
id = "seed"
title = "La seed, selon moi"
text = "Prenez 42."
"""
OWN_09 = """
id = "09"
title = "Le décodage"
url = "https://example.org/09"

[[questions]]
id = "mine"
text = "Vrai ?"
answer = true
"""


def problems(tmp_path, **files):
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text, "utf-8")
    return list(map(str, load_course([tmp_path / f"{name}.toml" for name in files]).problems))


async def test_a_lessons_answer_is_found_linked_and_tested(world, learner):
    assert "pas sûr" in (await learner.slash("ask", question="c'est quoi la loss ?")).text
    await install(world, LESSON_10)
    card = await learner.slash("ask", question="c'est quoi la loss ?")
    assert "[Section 01 : la perte](https://example.org/10#perte)" in card.text
    assert "La perte baisse-t-elle" in (await card.press("Me tester")).text


async def test_an_answer_is_previewed_before_it_is_in_service(world, teacher):
    world.config.lessons_dir.mkdir(parents=True)
    (world.config.lessons_dir / "10.toml").write_text(LESSON_10, "utf-8")
    page = await (await teacher.slash("course preview", lesson="10")).press("Suivant")
    assert "La perte mesure" in page.text and "Formulations : c quoi la loss" in page.text
    assert "pas sûr" in (await teacher.slash("ask", question="c'est quoi la loss ?")).text


async def test_the_preview_opens_on_what_has_changed(world, teacher):
    world.config.lessons_dir.mkdir(parents=True)
    (world.config.lessons_dir / "answers.toml").write_text(OWN_SEED, "utf-8")
    assert "Prenez 42" in (await teacher.slash("course preview")).text


async def test_they_are_for_the_courses_servers_only(world, learner):
    await install(world, LESSON_10 + OWN_SEED)
    stranger = world.person("Inconnu", world.env.create_guild("Ailleurs"))
    assert "Prenez 42" in (await learner.slash("ask", question="la graine sert à quoi")).text
    card = await stranger.slash("ask", question="la graine sert à quoi")
    assert "rejouer un tirage" in card.text
    assert "perte" not in str(await stranger.suggestions("ask", "question", "loss"))
    assert "pas proposée ici" in (await card.forge("faq_open:loss:0")).text


async def test_the_channels_lesson_comes_first(world, learner):
    rival = LESSON_10.replace("Qu’est-ce que la perte ?", "La seed de l’entraînement")
    rival = re.sub("phrasings = .*", 'phrasings = ["à quoi sert la seed", "c quoi la seed"]', rival)
    await install(world, rival)
    there = learner.at(world.env.guild.create_text_channel("questions-entrainement"))
    assert "La perte mesure" not in (await learner.slash("ask", question="la seed ?")).text
    assert "La perte mesure" in (await there.slash("ask", question="la seed ?")).text
    assert (await there.slash("ask")).menus[0]["placeholder"] == "Leçon 10 › 01 · La perte"
    last_page = await (await learner.slash("ask")).press("Suivant")
    assert list(last_page.options) == ["La seed de l’entraînement"]


async def test_shipped_answers_carry_on_under_an_own_lesson_09(world, learner):
    await install(world, OWN_09, "09.toml")
    card = await learner.slash("ask", question="c quoi top k")
    assert "[Section 05 : top-k et top-p](https://example.org/09)" in card.text
    assert "Me tester" not in card.buttons and "Essayer" in card.buttons


async def test_a_file_of_answers_alone_adds_to_lesson_09_and_outlives_a_slip(
    world, learner, caplog
):
    await install(world, OWN_SEED + "section = 3\nskill = 'sampling'", "answers.toml")
    await world.restart(lambda: (world.config.lessons_dir / "answers.toml").write_text("[[answers"))
    caplog.clear()
    card = await learner.slash("ask", question="la graine sert à quoi")
    assert "Prenez 42" in card.text and "Section 03" in card.text and "Me tester" in card.buttons


async def test_a_removed_answers_buttons_say_so(world, learner):
    await install(world, LESSON_10)
    card = await learner.slash("ask", question="c quoi la loss")
    await install(world, LESSON_10.split("[[answers]]")[0])
    assert "a été retirée" in (await card.press("Partager")).text
    assert "Demander au salon" in (await card.press("pas ma question")).buttons


async def test_the_largest_answer_fits_a_card(world, learner):
    demo = {"view": "generate", "caption": "🦆" * 200, "label": "l" * 100, "marks": "invented"}
    text = LESSON_10.replace("La perte mesure l’erreur du modèle.", "x" * 1500)
    text = text.replace("#perte", "#" + "p" * 270) + "[answers.demo]\n"
    text += "".join(f'{key} = "{value}"\n' for key, value in demo.items())
    text += "settings = { max_tokens = 1000, stop = [], temperature = 2 }\n"
    assert "chargées" in (await install(world, text + "panels = [{}, {}]")).text
    card = await learner.slash("ask", question="c quoi la loss " + "*" * 900)
    assert "x" * 1500 in (await card.press("Partager")).text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("section = 1\n", "section = 2\n", "answer loss: section 2 is not under [sections]"),
        ('["logit"]', '["logits"]', "answer loss: related: no other answer has the id 'logits'"),
        ("phrasings =", "phrasing =", "answer loss: phrasing: unknown key"),
        ('id = "loss"\n', "", "answer #1: id: this key is required"),
        ("[[answers]]", "[answers]", "answers: start each one with [[answers]]"),
        (
            '["logit"]',
            '[]\ndemo = { view = "temperature", caption = "{first_cut}" }',
            "answer loss: demo: {first_cut} has no value with this model, prompt and settings",
        ),
    ],
)
def test_a_faulty_answer_is_named(tmp_path, old, new, cause):
    assert problems(tmp_path, ten=LESSON_10.replace(old, new)) == [f"ten.toml: {cause}"]


def test_two_files_cannot_give_one_id(tmp_path):
    assert problems(tmp_path, ten=LESSON_10 + OWN_SEED, more=OWN_SEED) == [
        "more.toml: answer seed: duplicate id: ten.toml has it already"
    ]


def test_the_terminal_ranks_the_authors_answers_too(minilab, config):
    config.lessons_dir.mkdir(parents=True)
    (config.lessons_dir / "10.toml").write_text(LESSON_10, "utf-16")
    found = json.loads(minilab("ask", "c'est quoi la loss", "--json")[1])
    assert found["confident"] and found["answers"][0]["id"] == "loss"
