"""/course reload and /course preview."""

from bot.cards.teaching.files import preview_card, problems_card, reloaded_card
from bot.chat.clicks import on
from bot.chat.commands.quiz import named_lesson, suggest_any_lesson
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.ui.actions import Action
from quizzes.lessons import question_from
from quizzes.loading import Loaded


async def reload(turn: Turn) -> Reply:
    before, loaded = turn.app.course, await _from_files(turn)
    await turn.app.use_course(loaded)
    return reloaded_card(turn.say, loaded.course, before)


async def preview(turn: Turn, lesson: str | None = None) -> Reply:
    return await _preview(turn, lesson, 0)


RELOAD = Slash("course reload", reload, teachers=True)
PREVIEW = Slash("course preview", preview, {"lesson": suggest_any_lesson}, teachers=True)


@on(Action.PREVIEW, teachers=True)
async def turn_page(turn: Turn, lesson_id: str, place: int) -> Reply:
    return await _preview(turn, lesson_id, place)


async def _preview(turn: Turn, typed: str | None, place: int) -> Reply:
    lesson = named_lesson(turn, (await _from_files(turn)).course, typed)
    sources = lesson.sources
    place %= len(sources)
    question = await turn.compute(lambda: question_from(sources[place], turn.app.rng))
    return preview_card(turn.say, lesson, question, place, len(sources))


async def _from_files(turn: Turn) -> Loaded:
    loaded = await turn.app.read_lessons()
    if loaded.problems:
        raise Refusal(problems_card(turn.say, loaded.problems))
    return loaded
