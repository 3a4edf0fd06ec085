from bot.ui.actions import Link
from tests.journeys.crawling import crawl


async def reach(learner, language):
    reached = await crawl([await learner.take_quiz(), await learner.slash("progress")], language)
    await learner.take_quiz()
    reached |= await crawl([await learner.slash("quiz", lesson="bonus")], language)
    for _ in range(12):
        question = await (await learner.slash("progress")).forge(Link.PRACTISE.id("09"))
        reached |= await crawl([question], language, depth=2)
    teacher = learner.world.people[-1]
    tools = [await teacher.slash(name) for name in ("live", "course report", "course preview")]
    return reached | await crawl([*tools, await teacher.slash("live", kind="wheel")], language)
