from tests.journeys.crawling import crawl


async def reach(learner, language):
    welcome = await learner.world.people[-1].slash("course welcome")
    cards = [await learner.slash("help"), welcome.seen_by(learner)]
    reached = await crawl(cards, language, depth=1)
    return reached | await crawl([await learner.slash("language")], language, depth=1)
