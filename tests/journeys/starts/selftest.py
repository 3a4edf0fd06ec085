from tests.journeys.crawling import crawl


async def reach(learner, language):
    return await crawl([await learner.world.people[-1].slash("course selftest")], language)
