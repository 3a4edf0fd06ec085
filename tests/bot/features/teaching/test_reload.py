import pytest

from corpus.counts import count_text
from corpus.storage import save_counts
from tests.journeys.lesson_files import EXAMPLE, OPEN
from tests.journeys.steps import code_on, erase


@pytest.fixture
def write(config):
    def write(text):
        config.lessons_dir.mkdir(exist_ok=True, parents=True)
        (config.lessons_dir / "10.toml").write_text(text, "utf-8")

    return write


async def test_the_guides_lesson_is_previewed_loaded_and_passed(write, teacher, learner):
    write('requires = ["09"]\n' + EXAMPLE)
    preview = await teacher.slash("course preview", lesson="10")
    assert "Aperçu 1 sur 3" in preview.text
    assert "✅ 25 % (de 24,5 à 25,5 %)" in (await preview.press("Précédent")).text
    assert "Aucune leçon" in (await learner.slash("quiz", lesson="10")).text
    assert "3 leçons chargées" in (await teacher.slash("course reload")).text
    assert "Validez d’abord" in (await learner.slash("quiz", lesson="10")).text
    await learner.take_quiz()
    assert "`MINILAB-1G0-" in (await learner.take_quiz(lesson="10")).text


async def test_it_says_what_was_added_replaced_or_removed(config, write, teacher):
    async def changes():
        return (await teacher.slash("course reload")).text.split("\n")[1:]

    def answer(key, title):
        return f'\n[[answers]]\nid = "{key}"\ntitle = "{title}"\ntext = "Voilà."\n'

    write(OPEN + answer("gpu", "Un GPU") + answer("seed", "Ma seed"))
    assert await changes() == [
        *("**Leçons ajoutées**", "- Leçon 10 · L’entraînement"),
        *("**Réponses ajoutées**", "- Un GPU", "**Réponses remplacées**", "- Ma seed"),
    ]
    assert await changes() == ["Rien n’a changé."]
    write(OPEN + answer("gpu", "Le GPU") + answer("seed", "Ma seed"))
    assert await changes() == ["**Réponses remplacées**", "- Le GPU"]
    many = "".join(answer(f"a{n}", f"Question {n}") for n in range(7))
    write(OPEN.replace("answer = true", "answer = false") + answer("seed", "Ma seed") + many)
    listed = await changes()
    assert listed[0] == "**Leçons modifiées**"
    assert listed[-3:] == ["- et 2 de plus", "⚠️ **Réponses retirées**", "- Le GPU"]
    (config.lessons_dir / "10.toml").unlink()
    assert (await changes())[:2] == ["⚠️ **Leçons retirées**", "- Leçon 10 · L’entraînement"]


async def test_a_broken_file_changes_nothing(write, teacher, learner):
    write(OPEN)
    await teacher.slash("course reload")
    write(OPEN.replace("answer = true", "answr = true"))
    assert (
        "10.toml, question weights: answr: unknown key"
        in (await teacher.slash("course reload")).text
    )
    assert "Question 1 sur 3" in (await learner.slash("quiz", lesson="10")).text


async def test_the_bot_starts_without_a_broken_file(world, write, learner, caplog):
    await world.restart(lambda: write("id = "))
    assert "10.toml: not valid TOML" in caplog.text
    caplog.clear()
    assert "Question 1 sur 3" in (await learner.slash("quiz")).text


async def test_an_edit_in_mid_attempt_changes_no_grade(config, write, teacher, learner):
    write(OPEN)
    await teacher.slash("course reload")
    card = await learner.take_quiz([True], lesson="10")
    (config.lessons_dir / "10.toml").unlink()
    await teacher.slash("course reload")
    for _ in range(2):
        feedback = await learner.answer(card)
        card = await feedback.press_id(feedback.ids[0])
    assert "Leçon validée" in card.text
    write(OPEN.replace("answer = true", "answer = false"))
    await teacher.slash("course reload")
    assert "✅ **Leçon 10" in (await learner.slash("progress")).text


async def test_a_slot_is_fixed_once_codes_carry_it(write, teacher, learner):
    for slot in (11, 10):
        write(OPEN.replace("slot = 10", f"slot = {slot}"))
        assert "chargées" in (await teacher.slash("course reload")).text
    await learner.take_quiz(lesson="10")
    write(OPEN.replace("slot = 10", "slot = 11"))
    assert "have this lesson in slot 10" in (await teacher.slash("course reload")).text
    write(OPEN.replace('id = "10"', 'id = "other"'))
    assert "use it for '10'" in (await teacher.slash("course reload")).text


async def test_own_lessons_and_texts_are_for_the_classes(world, config, write, teacher, learner):
    write(OPEN)
    await teacher.slash("course reload")
    config.corpora_dir.mkdir()
    save_counts(
        count_text("私は猫である。名前はまだ無い。" * 9, 8), config.corpora_dir / "neko.npz"
    )
    card = await learner.slash("generate", model="NEKO", prompt="私は", context=8, max_tokens=12)
    assert "猫である。名前はまだ無い" in card.text
    assert "Pourquoi `猫`" in (await card.pick("Pourquoi")).text
    assert "modèle `neko`" in (await learner.in_dm().slash("temperature", model="neko")).text

    stranger = world.person("stranger", world.env.create_guild("Elsewhere"))
    assert list(await stranger.suggestions("generate", "model", "")) == ["verne"]
    assert "10" not in await stranger.suggestions("quiz", "lesson", "")
    for person in (stranger, stranger.in_dm()):
        assert "pas de modèle" in (await person.slash("generate", model="neko")).text
        assert "Aucune leçon" in (await person.slash("quiz", lesson="10")).text
        assert "entraînement" not in (await person.slash("progress")).text
    assert "a été retiré" in (await (await stranger.slash("help")).forge(card.ids[0])).text


async def test_a_lesson_with_no_named_slips_reports_its_wrong_answers(write, teacher, learner):
    write(OPEN)
    await teacher.slash("course reload")
    await learner.take_quiz([False] * 3, lesson="10")
    report = await teacher.slash("course report", lesson="10")
    assert "**1 élève** · Au départ, les poids sont tirés au hasard. → « Faux »" in report.text
    assert "Question 1" in (await teacher.in_dm().slash("quiz", lesson="10")).text


async def test_a_slot_stays_taken_after_its_only_passer_is_erased(write, teacher, learner):
    write(OPEN)
    await teacher.slash("course reload")
    await learner.take_quiz(lesson="10")
    await erase(learner)
    write(OPEN.replace('id = "10"', 'id = "other"'))
    assert "use it for '10'" in (await teacher.slash("course reload")).text


async def test_a_bad_file_leaves_the_course_as_it_was_at_start_up_too(
    world, config, write, teacher, learner, caplog
):
    def lesson(name, slot, requires):
        header = f'id = "{name}"\nslot = {slot}\ntitle = "{name}"\nrequires = {requires}\n'
        text = header + OPEN[OPEN.index("[skills]") :]
        (config.lessons_dir / f"{name}.toml").write_text(text, "utf-8")

    write(OPEN)
    lesson("b", 11, ["10"])
    lesson("c", 12, ["b"])
    await teacher.slash("course reload")
    code = code_on(await learner.take_quiz(lesson="10"))
    lesson("0", 10, [])
    write(OPEN.replace("answer = true", "answr = true"))
    for _ in range(2):
        await world.restart()
        assert {it.id for it in world.app.course} == {"09", "09-bonus", "10", "b", "c"}
    for name in ("0.toml: duplicate slot", "10.toml, question", "b.toml: req", "c.toml: req"):
        assert name in caplog.text
    caplog.clear()
    assert code_on(await learner.slash("progress")) == code


async def test_a_code_does_not_depend_on_the_files_that_load(
    config, write, teacher, learner, other
):
    write(OPEN)
    await teacher.slash("course reload")
    code = code_on(await learner.take_quiz(lesson="10"))
    (config.lessons_dir / "10.toml").unlink()
    await teacher.slash("course reload")
    assert code_on(await erase(learner)) == code
    assert "ne propose pas ici" in (await other.slash("restore", code=code)).text
    write(OPEN)
    await teacher.slash("course reload")
    assert "✅ **Leçon 10" in (await other.slash("progress")).text


async def test_a_question_whose_skill_was_edited_is_listed_once(write, teacher, learner, other):
    for person, skill in ((learner, "loss"), (other, "error")):
        write(OPEN.replace("loss", skill))
        await teacher.slash("course reload")
        await person.take_quiz(lesson="10")
    report = await teacher.slash("course report", lesson="10")
    assert "loss" not in report.files[0].description
    assert (await report.press("Par question")).text.count("au 1er essai, sur 2") == 3
