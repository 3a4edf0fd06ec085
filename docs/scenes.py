"""A walk through the bot that yields each card under a name, for the screenshots."""


async def scenes(world):
    for walk in (lab, explore, tour, quiz, practice, teaching, llm):
        async for scene in walk(world):
            yield scene


async def lab(world):
    learner = world.people[0]
    yield "help", await learner.slash("help")
    yield "generate", await learner.slash("generate", seed=42)
    yield (
        "generate-long",
        await learner.slash(
            "generate", prompt="Un 🦆 ```", max_tokens=600, stop="aucun", seed=1, min_p="0,1"
        ),
    )
    yield "refused", await learner.slash("generate", temperature="3", top_p="90")
    yield "temperature", await learner.slash("temperature")
    yield "top-k", await learner.slash("temperature", top_k=3)
    yield "top-p", await learner.slash("temperature", top_p="0,9", temperature="0,8")
    yield "language", await learner.slash("language")


async def explore(world):
    learner = world.people[0]
    run = await learner.slash("generate", seed=42)
    yield "why-first", (card := await run.pick("Pourquoi"))
    yield "why", await card.press("surprenant")
    yield "decoder", await (await run.pick("décodeur")).press("Lancer")
    yield "spins", await run.pick("1 000")
    yield "compare", await run.pick("Même seed")
    yield "temperatures", await run.pick("De T")
    yield "contexts", await run.pick("contexte")
    yield "faults", await run.pick("Boucles")
    yield "beams", await run.pick("faisceau")
    yield "code", (card := await run.pick("En code"))
    yield "code-openai", await card.press("OpenAI")
    yield "shared", await (await run.pick("Partager")).submit(question="Pourquoi « de de de » ?")
    cold = await learner.slash("generate", temperature="0", frequency_penalty="0,3", prompt="Un 🦆")
    yield (
        "why-cold",
        await (await (await cold.pick("Pourquoi")).press("Aller")).submit(position="9"),
    )


async def tour(world):
    card = await world.people[0].slash("lab")
    for step in range(1, 14):
        yield f"tour-{step}", card
        yield f"tour-{step}-result", (card := await card.press_id(card.ids[1]))
        card = await card.press_id(card.ids[0])
    yield "tour-done", card
    yield "challenge", (card := await (await card.pick("boucle")).press("Indice"))
    yield (
        "challenge-met",
        (card := await (await card.press("Changer")).submit(frequency_penalty="0,3")),
    )
    card = await (await card.press("Tous")).pick("Quatre")
    yield "challenge-missed", await (await card.press("Changer")).submit(top_p="0,4")


async def llm(world):
    """With MINILAB_LLM set, and the `llm` extra."""
    if world.app.llm:
        yield "llm", (card := await world.people[0].slash("generate", model="llm", seed=42))
        for name, entry in (("why", "Pourquoi"), ("decoder", "décodeur"), ("versus", "LLM")):
            card.put_back()
            yield f"llm-{name}", await card.pick(entry)
        yield (
            "llm-temperature",
            await world.people[0].slash("temperature", model="llm", prompt="Phileas Fogg_"),
        )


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
    yield "skills", await learner.slash("progress")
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
