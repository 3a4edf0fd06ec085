"""/course report and /course export."""

from bot.cards.teaching.report import questions_card, report_card
from bot.cards.teaching.spreadsheet import class_csv
from bot.chat.clicks import on
from bot.chat.commands.quiz import named_lesson, suggest_any_lesson
from bot.chat.delivery import NewMessage, Reply
from bot.chat.roles import pass_roles
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.store import reports, roles
from bot.text import teaching as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Attachment, Card
from quizzes.lessons import Lesson


async def report(turn: Turn, lesson: str | None = None) -> Reply:
    chosen, db = named_lesson(turn, turn.course, lesson), turn.app.db
    scope = _guild_id(turn), chosen.id
    standings = await db.read_at_length(reports.standings, *scope)
    tries = await db.read_at_length(reports.first_tries, *scope)
    mistakes = await db.read_at_length(reports.mistakes, *scope)
    warnings = await _role_warnings(turn, chosen)
    return await turn.compute(
        lambda: report_card(turn.say, chosen, standings, tries, mistakes, warnings)
    )


@on(Action.EXPORT_CLASS, teachers=True)
async def export(turn: Turn) -> Reply:
    results = [
        (lesson, await turn.app.db.read_at_length(reports.standings, _guild_id(turn), lesson.id))
        for lesson in turn.course
    ]
    file = await turn.compute(
        lambda: Attachment.fitted("minilab.csv", class_csv(turn.say, results))
    )
    return NewMessage(Card([turn.say(text.EXPORTED, count=len(results[0][1])), file], "quiz"))


REPORT = Slash("course report", report, {"lesson": suggest_any_lesson}, teachers=True)
EXPORT = Slash("course export", export, teachers=True)


@on(Action.REPORT, teachers=True)
async def summary(turn: Turn, lesson_id: str) -> Reply:
    return await report(turn, lesson_id)


@on(Action.BY_QUESTION, teachers=True)
async def by_question(turn: Turn, lesson_id: str, page: int) -> Reply:
    lesson = named_lesson(turn, turn.course, lesson_id)
    tries = await turn.app.db.read_at_length(reports.first_tries, _guild_id(turn), lesson.id)
    return questions_card(turn.say, lesson, tries, page)


async def _role_warnings(turn: Turn, lesson: Lesson) -> list[str]:
    say, app = turn.say, turn.app
    found = {role.id: role for _, role in pass_roles(app, turn.interaction.client)}
    unknown = [it for it, _ in app.config.pass_roles if app.course.get(it) is None]
    warnings = [say(text.LESSON_UNKNOWN, lesson=md.code(it)) for it in unknown]
    for role_id in (
        role_id for lesson_id, role_id in app.config.pass_roles if lesson_id == lesson.id
    ):
        if role_id not in found:
            warnings.append(say(text.ROLE_UNKNOWN, role=md.code(str(role_id))))
        elif found[role_id].guild.id == _guild_id(turn):
            for failure, count in (await app.db.read(roles.failures, role_id)).items():
                learners, why = say(text.LEARNERS, count=count), say(text.ROLE_FAILURES[failure])
                warnings.append(
                    say(text.ROLE_WAITING, role=found[role_id].mention, learners=learners, why=why)
                )
    return warnings


def _guild_id(turn: Turn) -> int:
    assert turn.interaction.guild_id is not None  # teacher tools refuse in DMs
    return turn.interaction.guild_id
