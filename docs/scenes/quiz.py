"""The quiz, progress and the teachers' tools."""

import re
from pathlib import Path

from quizzes.loading import shipped_text
from tests.journeys.lesson_files import write_lesson

EXAMPLE = Path(__file__).parents[1] / "examples" / "10-training.toml"


async def quiz(world):
    learner, friend = world.people[:2]
    yield "question", (card := await learner.slash("quiz"))
    yield "feedback", await learner.answer(card, right=False)
    yield "failed", await learner.take_quiz([True, True])
    yield "passed", await learner.take_quiz()
    yield "progress", (card := await learner.slash("progress"))
    code = (await card.pick("à copier")).text
    yield "data", (card := await card.pick("Mes données"))
    yield "erase", await card.press("Tout effacer")
    yield "restored", await friend.slash("restore", code=code)
    yield "site-code", await friend.slash("restore", code="MINILAB-0-1C")


async def replaced(world):
    learner, friend = (world.person(name, world.env.guild) for name in ("Élève F", "Élève G"))
    await learner.take_quiz()
    code = (await (await learner.slash("progress")).pick("à copier")).text
    unfinished = await friend.slash("quiz")
    world.config.lessons_dir.mkdir(exist_ok=True)
    (own := world.config.lessons_dir / "09.toml").write_text(shipped_text(), "utf-8")
    yield "replaced-reload", await world.people[-1].slash("course reload")
    yield "replaced-progress", await learner.slash("progress")
    yield "replaced-attempt", await friend.answer(unfinished)
    yield "replaced-restore", await friend.slash("restore", code=code)
    yield "replaced-passed", await learner.take_quiz()
    own.unlink()
    await world.people[-1].slash("course reload")


async def practice(world):
    learner = world.people[2]
    yield "locked", await learner.slash("quiz", lesson="bonus")
    card, shown = await (await learner.slash("quiz")).press("entraîner"), set()
    for turn in range(70):
        question = await world.answer_key(learner, int(card.ids[0].split(":")[1]))
        name = question.id if question.kind == "single" else question.kind
        if new := name not in shown:
            yield f"ask-{name}", card
        card = await learner.answer(card, right=not new and turn % 5 > 0)
        if new:
            yield f"told-{name}", card
        if new and question.lab:
            yield f"case-{name}", await card.press("labo")
        shown.add(name)
        card = await card.press("suivante")
    yield "skills", await (await learner.slash("progress")).pick("compétences")
    await learner.take_quiz()
    yield "notes", await (await learner.slash("quiz", lesson="bonus")).press("Mémo")


async def computed(world):
    learner = world.person("Élève E", world.env.guild)
    for _ in range(40):
        card = await (await learner.slash("help")).forge("faq_test:top-p-threshold")
        question = await world.answer_key(learner, int(card.ids[0].split(":")[1]))
        if (question.id, question.kind) == ("nucleus-share", "single"):
            yield "computed", card
            yield "computed-slip", await learner.answer(card, right=False)
            return
        await learner.answer(card)


async def teaching(world):
    teacher, guild = world.people[-1], world.env.guild
    crowd = [world.person(f"Élève {number}", guild) for number in range(1, 25)]
    for number, learner in enumerate(crowd[:12]):
        for attempt in range(1 + number % 3):
            await learner.take_quiz([(number + attempt + it) % 4 > 0 for it in range(3)])
    yield "report", (card := await teacher.slash("course report"))
    yield "report-questions", await card.press("question")
    card.put_back()
    yield "report-mistakes", await card.press("erreurs")
    card.put_back()
    yield "report-learners", (card := await card.press("élève"))
    yield "report-learner", await card.pick(next(iter(card.options)))
    yield "export", await teacher.slash("course export")
    yield "preview", await teacher.slash("course preview")
    yield "live", (card := await teacher.slash("live", question="top-k-freed"))
    for number, learner in enumerate(crowd):
        vote = await card.seen_by(learner).press_id(card.ids[number * number % 7 % 4])
    yield "vote", vote
    yield "live-again", (card := await card.press("Revoter"))
    right = "ABCD".index(re.search(r"(\w)\.\*\* .*selon le poids", card.text)[1])
    for number, learner in enumerate(crowd):
        await card.seen_by(learner).press_id(card.ids[right if number % 6 else (right + 1) % 4])
    yield "live-result", await card.press("Révéler")
    yield "wheel", (card := await teacher.slash("live", top_p="0,9"))
    for learner in crowd:
        await card.seen_by(learner).press("Lancer")
    yield "wheel-result", await card.press("Révéler")


async def authoring(world):
    teacher, learner = world.people[-1], world.person("Élève D", world.env.guild)
    folder = world.app.config.lessons_dir
    folder.mkdir(exist_ok=True)
    own = folder / "10.toml"
    own.write_text('requires = ["09"]\n' + EXAMPLE.read_text("utf-8"), "utf-8")
    yield "preview-new", (card := await teacher.slash("course preview"))
    yield "preview-number", await card.press("Précédent")
    await teacher.slash("course reload")
    yield "unlocked", (card := await learner.take_quiz())
    yield "up-next", await card.press("La suite")
    card = await learner.slash("quiz", lesson="10")
    yield "feedback-linked", await learner.answer(card, right=False)
    yield "failed-linked", await learner.take_quiz([True, False], lesson="10")
    yield "progress-linked", (card := await learner.slash("progress"))
    yield "skills-own", await card.pick("compétences")
    own.unlink()
    await teacher.slash("course reload")


async def typing(world):
    learner = world.person("Élève F", world.env.guild)
    blocks = [f"```py\nif t == 0:\n    return {it}(p)\n```" for it in ("argmax", "argmin")]
    choices = [{"text": block, "right": block == blocks[0]} for block in blocks]
    questions = {
        "10": {"text": "Lequel est le décodage glouton ?", "choices": choices},
        "11": {
            "kind": "text",
            "text": "Quel réglage permet de rejouer un tirage ?",
            "choices": [{"text": "seed", "right": True}],
        },
    }
    paths = [write_lesson(world.app.config, it, [questions[it] | {"id": "q"}]) for it in questions]
    await world.people[-1].slash("course reload")
    yield "code-choices", (card := await learner.slash("quiz", lesson="10"))
    yield "code-feedback", await learner.answer(card, right=False)
    form = await (await learner.slash("quiz", lesson="11")).press("Saisir")
    yield "not-understood", await form.submit(answer="je dirais la seed")
    for path in paths:
        path.unlink()
    await world.people[-1].slash("course reload")


WALKS = [quiz, practice, computed, teaching, authoring, replaced, typing]
