from unittest.mock import patch

from bot.features.teaching import spreadsheet
from bot.ui.actions import Link
from tests.journeys.crawling import crawl
from tests.journeys.lesson_files import write_lesson


async def reach(learner, language):
    reached = await crawl([await learner.take_quiz(), await learner.slash("progress")], language)
    await learner.take_quiz()
    reached |= await crawl([await learner.slash("quiz", lesson="bonus")], language)
    for _ in range(12):
        question = await (await learner.slash("progress")).forge(Link.PRACTISE.id("09"))
        reached |= await crawl([question], language, depth=2)
    for _ in range(2):
        await learner.take_quiz([False] * 3)
    return reached | await crawl(await teachers_tools(learner.world), language)


async def teachers_tools(world):
    teacher = world.people[-1]
    cards = [await teacher.slash(name) for name in ("live", "course report")]
    cards.append(await teacher.slash("live", kind="wheel"))
    choices = [{"text": f"c{n}", "right": n == 0, "feedback": "x" * 2000} for n in range(2)]
    questions = [{"id": name, "text": "?", "choices": choices} for name in "ab"]
    write_lesson(world.app.config, "10", questions, notes="Notes")
    cards.append(await teacher.slash("course preview"))
    await world.people[0].slash("help")
    with patch.object(spreadsheet, "FULL_ROWS", 1):
        return [*cards, await teacher.slash("course export")]
