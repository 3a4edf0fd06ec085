"""The owner's test of a new set-up."""


async def selftest(world):
    teacher = world.people[-1]
    yield "selftest-click", (card := await teacher.slash("course selftest"))
    yield "selftest", await (await _to_the_form(card)).submit()
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    form = await _to_the_form(await teacher.slash("course selftest"))
    yield "selftest-failed", await form.submit(text="Phileas Fogg")


async def _to_the_form(card):
    for label in ("Changer", "Garder", "formulaire"):
        card = await card.press(label)
    return card


WALKS = [selftest]
