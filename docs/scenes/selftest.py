"""The owner's test of a new set-up."""


async def selftest(world):
    teacher = world.people[-1]
    yield "selftest-form", (card := await teacher.slash("course selftest"))
    yield "selftest", await (await card.press("formulaire")).submit()
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    form = await (await teacher.slash("course selftest")).press("formulaire")
    yield "selftest-failed", await form.submit(text="Phileas Fogg")


WALKS = [selftest]
