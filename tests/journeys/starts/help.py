from tests.journeys.crawling import crawl


async def reach(learner, language):
    reached = await crawl([await learner.slash("help")], language, depth=1)
    return reached | await crawl([await learner.slash("language")], language, depth=1)
