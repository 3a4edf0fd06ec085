from bot.features import playground
from bot.features.playground.actions import Action
from quizzes.tour import TOUR
from tests.journeys.crawling import crawl
from tests.journeys.steps import walk


async def reseeded_hand_written_text(learner):
    run = await learner.slash("generate", seed=42)
    decoder = await run.choose(next(it for _, it in run.options.values() if "open_decoder:" in it))
    picked = await decoder.press_id(decoder.ids[1])
    finished = await picked.press_id(next(it for it in picked.ids if it.startswith("finish")))
    return await finished.press_id(finished.ids[0])


async def shown_table(learner):
    table = await learner.slash("temperature", private=True)
    return await table.press_id(next(it for it in table.ids if f":{Action.TABLE}/" in it))


async def reach(learner, language):
    learner.world.app.shares.wait = lambda user: 0  # every view is shown to the channel
    cards = [
        await learner.slash("generate", prompt="Passepar", seed=1),
        await learner.slash("generate", top_p="9"),
        await learner.slash("temperature", model="recorded", private=True),
        await (await learner.slash("temperature")).forge(playground.start_id("generate")),
        await learner.slash("temperature", prompt="Phileas Fogg_"),
        await shown_table(learner),
        await reseeded_hand_written_text(learner),
        *[await learner.slash(name) for name in ("temperature", "lab")],
    ]
    reached = {Action.START, Action.TABLE} | await crawl(cards, language)
    reached |= await crawl([await walk(await learner.slash("lab"), len(TOUR))], language)
    return reached | await crawl([await learner.slash("generate", model="llm")], language)
