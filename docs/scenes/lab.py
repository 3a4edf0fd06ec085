"""The lab, its views and the tour."""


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
    yield "top-k-top-p", await learner.slash("temperature", top_k=3, top_p="0,5", private=True)
    yield (
        "recorded",
        (card := await learner.slash("temperature", model="recorded", prompt="Il était une")),
    )
    card = await (await card.pick("mot du jour")).press("Modifier")
    yield "recorded-top-p", await card.submit(top_p="0,9", temperature="0,8")
    yield "not-recorded", await learner.slash("temperature", model="recorded", prompt="Salut")
    yield "language", await learner.slash("language")


async def explore(world):
    learner = world.people[0]
    run = await learner.slash("generate", seed=42)
    yield "why-first", (card := await run.pick("Pourquoi"))
    yield "why", (card := await card.pick("surprenant"))
    yield "why-working", (card := await card.press("calcul"))
    yield "why-spins", (card := await (await card.press("Retour")).pick("1 000"))
    yield "why-shown", await (await card.press("Retour")).pick("Montrer")
    yield "decoder", await (await run.pick("décodeur")).press("Lancer")
    yield "spins", await run.pick("1 000")
    yield "compare", await run.pick("Même seed")
    yield "temperatures", await run.pick("De T")
    yield "contexts", await run.pick("contexte")
    yield "faults", await run.pick("Boucles")
    yield "beams", await run.pick("faisceau")
    yield "code", (card := await run.pick("En code"))
    for api in ("OpenAI", "Ollama", "transformers"):
        yield f"code-{api.lower()}", (card := await card.press(api))
    yield "share", (card := await run.pick("Partager"))
    yield (
        "shared",
        await (await card.press_id(card.ids[0])).submit(question="Pourquoi « de de de » ?"),
    )
    cold = await learner.slash("generate", temperature="0", frequency_penalty="0,3", prompt="Un 🦆")
    yield (
        "why-cold",
        await (await (await cold.pick("Pourquoi")).press(" sur ")).submit(position="9"),
    )
    for name, context in (("faults-context-1", 1), ("faults-spaces", 0)):
        run = await learner.slash("generate", temperature="0", context=context)
        yield name, await run.pick("Boucles")


async def by_hand(world):
    learner = world.people[0]
    yield "own-prompt", (card := await learner.slash("temperature", prompt="Phileas Fogg_"))
    yield "short-context", await card.press("Générer")
    card = await (await learner.slash("generate", temperature="0")).pick("décodeur")
    for place in (1, 2):
        card = await card.press_id(card.ids[place])
    yield "decoder-begun", card
    yield "picks-left", (card := await card.press("Retour"))
    yield "hand-written", (card := await card.press("à la main"))
    yield "hand-working", (card := await (await card.pick("Pourquoi")).press("calcul"))
    yield "partly-shown", await card.press("Montrer")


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
    card = await (await (await world.people[0].slash("lab")).pick("écrasant")).press("Changer")
    yield "challenge-close", await card.submit(temperature="0.2201")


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


WALKS = [lab, explore, by_hand, tour, llm]
