"""A walk through the bot that yields each card under a name, for the screenshots."""


async def scenes(world):
    for walk in (lab, quiz):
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


async def quiz(world):
    learner, friend = world.people[:2]
    yield "question", (card := await learner.slash("quiz"))
    yield "feedback", await learner.answer(card, right=False)
    yield "failed", await learner.take_quiz([True, True])
    yield "passed", await learner.take_quiz()
    yield "progress", (card := await learner.slash("progress"))
    code = (await card.press("Copier")).text
    yield "data", (card := await card.press("Mes données"))
    yield "erase", await card.press("Tout effacer")
    yield "restored", await friend.slash("restore", code=code)
    yield "site-code", await friend.slash("restore", code="MINILAB-0-1C")
