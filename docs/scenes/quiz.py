"""The quiz, progress and the teachers' tools."""


async def quiz(world):
    learner, friend = world.people[:2]
    yield "question", (card := await learner.slash("quiz"))
    yield "feedback", await learner.answer(card, right=False)
    yield "failed", await learner.take_quiz([True, True])
    yield "passed", await learner.take_quiz()
    yield "progress", (card := await learner.slash("progress"))
    code = (await card.press("à copier")).text
    yield "data", (card := await card.press("Mes données"))
    yield "erase", await card.press("Tout effacer")
    yield "restored", await friend.slash("restore", code=code)
    yield "site-code", await friend.slash("restore", code="MINILAB-0-1C")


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
    yield "skills", await (await learner.slash("progress")).press("compétences")
    yield "notes", await (await world.people[0].slash("quiz", lesson="bonus")).press("Mémo")


async def teaching(world):
    teacher, guild = world.people[-1], world.env.guild
    crowd = [world.person(f"Élève {number}", guild) for number in range(1, 25)]
    for number, learner in enumerate(crowd[:12]):
        for attempt in range(1 + number % 3):
            await learner.take_quiz([(number + attempt + it) % 4 > 0 for it in range(3)])
    yield "report", (card := await teacher.slash("course report"))
    yield "report-questions", await card.press("question")
    yield "preview", await teacher.slash("course preview")
    yield "live", (card := await teacher.slash("live", question="top-k-freed"))
    for number, learner in enumerate(crowd):
        vote = await card.seen_by(learner).press_id(card.ids[number * number % 7 % 4])
    yield "vote", vote
    yield "live-result", await card.press("Révéler")
    yield "wheel", (card := await teacher.slash("live", top_p="0,7"))
    for learner in crowd:
        await card.seen_by(learner).press("Lancer")
    yield "wheel-result", await card.press("Révéler")


WALKS = [quiz, practice, teaching]
