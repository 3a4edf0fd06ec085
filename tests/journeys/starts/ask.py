from bot.features.ask.actions import Action
from tests.bot.features.ask.asking import OFF_TOPIC, pick_message
from tests.journeys.crawling import crawl


async def reach(learner, language):
    cards = [
        await learner.slash("ask", question="c quoi top k 5"),
        await learner.slash("ask", question=OFF_TOPIC),
        await learner.slash("ask", question="🦆"),
        await pick_message(learner, "what is a logit"),
    ]
    reached = await crawl(cards, language, depth=1)
    too_long = await learner.slash("ask", question=f"{OFF_TOPIC} " * 20)
    [send] = [it for it in too_long.ids if it.startswith(Action.SEND)]
    reached |= await crawl([await too_long.press_id(send)], language, depth=1)
    from_list = await (await learner.slash("ask")).choose("faq_open:seed:0", menu=2)
    reached |= await crawl([await from_list.press_id("faq_not_mine:seed:0")], language, depth=1)
    reached |= await crawl([await from_list.forge("faq_lab:seed:0")], language, depth=1)
    assert "seed" in (await from_list.forge("faq_more:seed:0")).text
    return reached | {Action.MORE}
