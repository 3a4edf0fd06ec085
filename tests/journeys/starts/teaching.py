from tests.bot.features.ask.asking import OFF_TOPIC, own_card, questions_report
from tests.journeys.crawling import crawl


async def reach(learner, language):
    """The questions report, and the answers that a teacher saves from it."""
    teacher = learner.world.people[-1]
    for question in (OFF_TOPIC, f"{OFF_TOPIC} ?"):
        unsure = await learner.slash("ask", question=question)
        await unsure.press_id(next(it for it in unsure.ids if it.startswith("faq_send")))
    report = await questions_report(teacher)
    forms = [await report.press_id(report.ids[0]) for _ in range(2)]
    saved, same_title = [
        await form.submit(text=text) for form, text in zip(forms, "ab", strict=True)
    ]
    # Each card is crawled apart, so that the answer is deleted last.
    reached = await crawl([same_title], language, depth=1)
    fitting = await questions_report(teacher)
    reached |= await crawl([await fitting.press_id(fitting.ids[1])], language, depth=1)
    fitting.put_back()
    reached |= await crawl([fitting], language, depth=1)
    return reached | await crawl([own_card(saved)], language, depth=2)
