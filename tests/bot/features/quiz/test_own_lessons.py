"""The quiz and /progress, on lessons that the author wrote."""

import pytest

from bot.store import roles
from quizzes.lessons import MAX_SKILLS, MAX_TITLE
from quizzes.links import MAX_URL
from tests.journeys.lesson_files import THREE, number, write_lesson
from tests.journeys.steps import has_role, typed

SITE = "https://example.org"


@pytest.fixture
def install(config, teacher):
    async def install(*arguments, **keys):
        path = write_lesson(config, *arguments, **keys)
        card = await teacher.slash("course reload")
        assert "chargées" in card.text, card.text
        return path

    return install


async def test_an_own_09_keeps_the_role_the_bonus_the_lab_and_the_tour(world, install, other):
    path = await install("09")
    progress = await other.slash("progress")
    assert "Est-ce **vrai**" in (await other.slash("quiz")).text
    passed = await other.take_quiz()
    assert ("`MINILAB-G0UG0-" in passed.text, "débloquez **Bonus" in passed.text) == (True, True)
    await world.env.advance_time(roles.RETRY_SECONDS)
    assert has_role(world, other)

    run = await other.slash("generate")
    assert (run.private, "⚠️" in run.text) == (False, False)
    step = await progress.forge("tour:wheel")
    assert any(it.startswith("predict:wheel:") for it in step.ids)
    assert "⚠️" not in (await step.press_id(step.ids[0])).text
    stranger = world.person("stranger", world.env.create_guild("Elsewhere"))
    assert "Sampling et décodage" in (await stranger.slash("quiz")).text

    await world.restart(path.unlink)
    assert "✅ **Leçon 09 · Sampling" in (await other.slash("progress")).text


@pytest.mark.parametrize(("lesson", "promised"), [("09", True), ("10", False)])
async def test_other_questions_are_promised_only_if_there_are_some(
    install, learner, lesson, promised
):
    await install("10")
    card = await learner.take_quiz([True, False, True], lesson=lesson)
    assert ("d’autres questions" in card.text, "sans-faute" in card.text) == (promised, True)
    assert ("❌ Est-ce vrai, n°" in card.text) != promised


async def test_feedback_the_result_and_progress_link_to_the_page(install, learner):
    sections = {"1": {"title": "Un", "url": f"{SITE}/10#un"}, "2": "Deux"}
    questions = [THREE[0] | {"section": 1}, THREE[1] | {"section": 2}, THREE[2]]
    await install("10", questions, url=f"{SITE}/10", sections=sections)
    card, told = await learner.slash("quiz", lesson="10"), ""
    for _ in questions:
        feedback = await learner.answer(card, right=False)
        told += feedback.text + "\n"
        card = await feedback.press_id(feedback.ids[0])
    assert f"section 01 : Un · [Relire]({SITE}/10#un)" in told
    assert f"section 02 : Deux · [Relire]({SITE}/10)" in told
    assert f"-# [Lire la leçon]({SITE}/10)" in told
    assert f"n° 0 ? · [Relire]({SITE}/10#un)" in card.text
    assert f"[Lire la leçon]({SITE}/10)" in (await learner.slash("progress")).text


@pytest.mark.parametrize("requires", [[], ["09"]])
async def test_what_comes_next_is_read_before_its_quiz(install, learner, requires):
    await install("08")
    await install("10", url=f"{SITE}/10", requires=requires)
    passed = await learner.take_quiz()
    assert ("Vous débloquez la leçon 10 : **Titre 10**" in passed.text) == bool(requires)
    reading = await passed.press("La suite")
    assert (f"[Lire la leçon]({SITE}/10)" in reading.text, reading.id != passed.id) == (True, True)
    assert "Titre 10" in (await reading.press("Faire le quiz")).text
    assert "débloquez" not in (await learner.take_quiz(lesson="09")).text


async def test_the_bonus_is_read_in_its_notes_first(learner):
    assert "**2. Min-p**" in (await (await learner.take_quiz()).press("La suite")).text


async def test_the_bonus_is_read_first_wherever_its_quiz_is_offered(learner):
    await learner.take_quiz()
    assert "**2. Min-p**" in (await learner.in_dm().slash("quiz")).text
    notes = await (await learner.slash("progress")).press("Faire le quiz")
    assert "**2. Min-p**" in notes.text
    assert "Question 1 sur 3" in (await notes.press("Faire le quiz")).text
    failed = await learner.take_quiz([False] * 3, lesson="bonus")
    assert "Question 1 sur 3" in (await failed.press("Réessayer")).text


async def test_a_lesson_without_skills_promises_no_return_to_what_was_missed(install, learner):
    await install("10", [THREE[0] | {"id": f"q{n}"} for n in range(6)])
    for lesson, returns in (("10", False), ("09", True)):
        card = await learner.take_quiz([True, False, True], lesson=lesson)
        assert ("d’autres questions" in card.text, "a manqué" in card.text) == (True, returns)


async def test_an_answer_that_is_not_understood_is_kept_and_not_counted(world, install, learner):
    days = number({"value": 80}, text="Combien de jours ?")
    await install("10", [*days, days[0] | {"id": "again"}])
    right, wrong = await typed(learner, "80 heures"), await typed(learner, "81 heures")
    assert "pas comptée**\n`80 heures`\n**Attendu :** un seul nombre" in right.text
    assert wrong.text == right.text.replace("80", "81")
    await world.restart()
    form = await wrong.press("Corriger")
    assert form.values == {"answer": "81 heures"}
    following = await (await form.submit(answer="80 jours")).press("suivante")
    form = await following.press("Saisir")
    assert form.values == {"answer": ""}
    assert "2 sur 2" in (await (await form.submit(answer="80")).press("résultat")).text


async def test_a_choice_that_is_a_code_block_starts_on_its_own_line(install, learner):
    blocks = [f"```py\nif a:\n    {name}()\n```" for name in "fg"]
    choices = [{"text": block, "right": block == blocks[0]} for block in blocks]
    await install("10", [{"id": "c", "shuffle": False, "text": "Lequel ?", "choices": choices}])
    card = await learner.slash("quiz", lesson="10")
    for text in (card.text, (await card.press("B")).text):
        assert all(f"\n{block}\n" in text + "\n" for block in blocks)


async def test_a_menu_of_answers_shows_their_words(install, learner):
    texts = ["Le **top-k**", "🦆" * 120, "`a_b`"]
    choices = [{"text": text, "right": text != texts[1]} for text in texts]
    question = {"id": "m", "kind": "multiple", "shuffle": False, "text": "?", "choices": choices}
    await install("10", [question])
    card = await learner.slash("quiz", lesson="10")
    assert list(card.options) == ["A. Le top-k", f"B. {'🦆' * 48}…", "C. a_b"]
    assert "✅" in (await card.choose("0", "2")).text


@pytest.mark.parametrize(
    ("choice", "shown"),
    [({"value": 2017}, "2017"), ({"range": [1914, 1918]}, "de 1914 à 1918")],
)
async def test_years_and_ranges_read_right(install, learner, choice, shown):
    await install("10", number(choice))
    assert f"**Bonne réponse :** {shown}\n" in (await typed(learner, "3")).text + "\n"


@pytest.mark.parametrize(
    ("language", "answer", "right"),
    [("en", "1,000", True), ("en", "1,000 tokens", True), ("fr", "1,000", False)],
)
async def test_a_comma_marks_thousands_in_english(install, learner, language, answer, right):
    await install("10", number({"value": 1000}, text="Combien de tokens ?"))
    await learner.slash("language", language=language)
    assert ("✅" in (await typed(learner, answer)).text) == right


async def test_progress_always_has_a_way_to_practise(install, learner):
    async def practised():
        return (await (await learner.slash("progress")).press("entraîner")).text

    assert "Leçon 09" in await practised()
    path = await install("10")
    await learner.take_quiz([True, True, False], lesson="10")
    assert "Titre 10" in await practised()
    skills = await (await learner.slash("progress")).pick("compétences")
    assert skills.text.count("Est-ce vrai") == 3
    path.unlink()
    await install("11", requires=["09"])
    assert "Leçon 09" in await practised()
    for lesson in ("09", "11", "bonus"):
        await learner.take_quiz(lesson=lesson)
    assert "Faire le quiz" not in (await learner.slash("progress")).buttons
    assert "Entraînement" in await practised()


async def test_the_longest_titles_links_and_questions_fit_their_cards(config, install, learner):
    title, url = "_" * MAX_TITLE, f"{SITE}/".ljust(MAX_URL, "x")
    wrong = {"text": "b", "mistake": "no-renormalisation"}
    question = {"text": "x" * 2998, "section": 1, "skill": "s0"}
    questions = [
        question | {"id": f"q{n}", "choices": [{"text": "a", "right": True}, wrong]}
        for n in range(3)
    ]
    skills = {f"s{n}": "[" * MAX_TITLE for n in range(MAX_SKILLS)}
    keys = {"title": title, "url": url, "sections": {"1": title}, "skills": skills}
    for lesson in range(1, 9):
        write_lesson(config, f"{lesson:02}", questions, **keys)
    await install("10", questions, **keys)
    assert (await learner.take_quiz([False] * 3, lesson="01")).text.count(url) == 3
    progress = await learner.slash("progress")
    assert progress.text.count(url) == 6
    assert "Leçon 10" in (await progress.press("Autres leçons")).text
    progress.put_back()
    assert (await progress.pick("compétences")).text.count("⚪") == MAX_SKILLS - 1
