import pytest

from tests.journeys.lesson_files import THREE, number, write_lesson


async def test_a_new_file_is_listed_and_shown_while_another_is_broken(config, teacher, learner):
    write_lesson(config, "10", requires=["11"])
    write_lesson(config, "11").write_text("id = ")
    offered = await teacher.suggestions("course preview", "lesson", "")
    assert list(offered) == ["10", "09", "09-bonus"]
    assert offered["10"].endswith("(pas encore en service)")
    assert await learner.suggestions("course preview", "lesson", "") == {}
    for options in ({}, {"lesson": "10"}, {"lesson": offered["10"]}):
        card = await teacher.slash("course preview", **options)
        assert "Titre 10 · pas encore en service" in card.text
        assert "11.toml" in card.text
    assert "Aperçu 2 sur 3" in (await card.press("Suivant")).text
    assert "11.toml: not valid TOML" in (await teacher.slash("course preview", lesson="11")).text


async def test_it_says_whether_the_file_is_in_service(config, teacher):
    assert "décodage · en service" in (await teacher.slash("course preview")).text
    write_lesson(config, "10")
    await teacher.slash("course reload")
    assert "10 · en service" in (await teacher.slash("course preview", lesson="10")).text
    write_lesson(config, "10", THREE[:2])
    assert "10 · modifiée depuis" in (await teacher.slash("course preview")).text


async def test_it_shows_all_that_the_author_wrote(config, teacher):
    answers = [
        {"text": "glouton", "right": True},
        {"text": "greedy", "right": True},
        {"text": "beam", "feedback": "Il garde plusieurs textes.", "mistake": "my_slip"},
    ]
    word = {"id": "w", "kind": "text", "text": "Son nom ?", "choices": answers, "check": False}
    word |= {"otherwise": "Pensez au favori.", "explanation": "Il prend le favori."}
    ranges = number({"value": 0.5, "tolerance": 0.1}, {"range": [1914, 1918]})
    write_lesson(config, "10", [word, *ranges], notes="Le **mémo**.")
    card = await teacher.slash("course preview")
    for shown in (
        "✅ glouton\n\n✅ greedy\n\n❌ beam\n↳ Il garde plusieurs textes.\n-# Piège : my\\_slip",
        "❌ Toute autre réponse\n↳ Pensez au favori.",
        "Il prend le favori.",
        "entraînement seulement",
    ):
        assert shown in card.text
    assert "Le **mémo**." in (await card.press("Mémo")).text
    assert "✅ 0,5 (de 0,4 à 0,6)\n\n✅ de 1914 à 1918" in (await card.press("Suivant")).text


async def test_feedback_too_long_for_one_card_goes_on_to_the_next(config, teacher):
    choices = [{"text": f"c{n}", "right": n == 0, "feedback": str(n) * 2900} for n in range(10)]
    write_lesson(config, "10", [{"id": "long", "text": "?", "choices": choices}])
    card = await teacher.slash("course preview")
    seen = card.text
    while "Suite de la question" in card.buttons:
        card = await card.press("Suite de la question")
        seen += card.text
    assert all(choice["feedback"] in seen for choice in choices)


async def test_the_authors_answers_follow_the_questions(config, teacher):
    answer = {
        "id": "perte",
        "title": "La perte ?",
        "text": "Un écart.",
        "phrasings": ["c quoi loss"],
    }
    write_lesson(config, "10", answers=[answer])
    last = await (await teacher.slash("course preview")).press("Précédent")
    assert all(it in last.text for it in ("Aperçu 4 sur 4", "Un écart.", "c quoi loss"))


@pytest.mark.parametrize(
    "text", ['id = "09"\ntitle =', "id = 09", 'id = "09"\ntitle = "Vide"', "[[answers]]", "\0"]
)
async def test_the_shipped_lesson_never_stands_in_for_a_broken_one(config, teacher, text):
    write_lesson(config, "10").with_name("mine.toml").write_text(text)
    card = await teacher.slash("course preview", lesson="09")
    assert ("mine.toml" in card.text, "Aperçu" in card.text) == (True, False)


async def test_nor_does_the_shipped_lesson_with_answers_added(config, teacher):
    own = write_lesson(config, "09")
    own.with_name("faq.toml").write_text(
        '[[answers]]\nid = "a"\ntitle = "Où ?"\ntext = "Ici."', "utf-8"
    )
    await teacher.slash("course reload")
    own.write_text('id = "09"\ntitle =')
    assert "09.toml: not valid TOML" in (await teacher.slash("course preview")).text


async def test_a_broken_lesson_hides_no_other_and_no_other_stands_in_for_it(config, teacher):
    write_lesson(config, "11", title="Le top 10")
    write_lesson(config, "10").write_text('id = "10"\ntitle =')
    assert "Aperçu 1" in (await teacher.slash("course preview", lesson="09")).text
    assert "10.toml: not valid TOML" in (await teacher.slash("course preview", lesson="10")).text
