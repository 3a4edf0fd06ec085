"""/course report."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.roles import pass_roles
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features import quiz
from bot.features.teaching import questions_report
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.difficulties import Counted, Difficulties
from bot.features.teaching.learners import LEARNER_OPTION, named_learner, show_learner
from bot.features.teaching.report_cards import (
    NAMES_SHOWN,
    mistakes_card,
    questions_card,
    report_card,
)
from bot.features.teaching.scope import guild_id_of, reported_lesson
from bot.store import reports, roles
from bot.ui import markdown as md
from bot.ui import wording as common
from quizzes.lessons import Lesson
from quizzes.wording import Text

ROLE_WAITING = Text(
    "⚠️ Rôle {role} en attente pour {learners} : {why}",
    "⚠️ Role {role} is pending for {learners}: {why}",
)
ROLE_UNKNOWN = Text(
    "⚠️ Le rôle {role} de `MINILAB_PASS_ROLES` n’existe dans aucun serveur du cours.",
    "⚠️ The role {role} in `MINILAB_PASS_ROLES` exists in none of the course’s servers.",
)
LESSON_UNKNOWN = Text(
    "⚠️ `MINILAB_PASS_ROLES` cite la leçon {lesson}, qui n’existe pas.",
    "⚠️ `MINILAB_PASS_ROLES` names the lesson {lesson}, which does not exist.",
)


async def report(turn: Turn, lesson: str | None = None, learner: str | None = None) -> Reply:
    chosen, db = reported_lesson(turn, lesson), turn.app.db
    if learner is not None:
        return await show_learner(turn, chosen.id, await named_learner(turn, learner), 0, 0)
    scope = guild_id_of(turn), chosen.record_id
    counts = await db.read_at_length(reports.head_count, *scope)
    first = await db.read_at_length(reports.roster, *scope, 0, NAMES_SHOWN)
    tries = await db.read_at_length(reports.first_tries, *scope)
    mistakes = await _mistakes(turn, chosen)
    warnings, asked = await _role_warnings(turn, chosen), await questions_report.summary(turn)
    return await turn.compute(
        lambda: report_card(turn.say, chosen, counts, first, tries, mistakes, warnings, asked),
        heavy=True,
    )


COMMAND = Slash(
    "report",
    Text("Où en est la classe", "Where the class stands"),
    report,
    [quiz.LESSON_OPTION, LEARNER_OPTION],
    group=text.COURSE,
    teachers=True,
)


@on(Action.REPORT, teachers=True)
async def summary(turn: Turn, lesson_id: str) -> Reply:
    return await report(turn, lesson_id)


@on(Action.BY_QUESTION, teachers=True)
async def by_question(turn: Turn, lesson_id: str, page: int) -> Reply:
    lesson = reported_lesson(turn, lesson_id)
    tries = await turn.app.db.read_at_length(
        reports.first_tries, guild_id_of(turn), lesson.record_id
    )
    return questions_card(turn.say, lesson, tries, page)


@on(Action.MISTAKES, teachers=True)
async def all_mistakes(turn: Turn, lesson_id: str, page: int) -> Reply:
    lesson = reported_lesson(turn, lesson_id)
    return mistakes_card(turn.say, lesson, await _mistakes(turn, lesson), page)


async def _mistakes(turn: Turn, lesson: Lesson) -> Counted:
    stored = await turn.app.db.read_at_length(
        reports.who_slipped, guild_id_of(turn), lesson.record_id
    )
    return await turn.compute(
        lambda: Difficulties(lesson, turn.say.language).of_class(stored), heavy=True
    )


async def _role_warnings(turn: Turn, lesson: Lesson) -> list[str]:
    say, app = turn.say, turn.app
    found = {role.id: role for _, role in pass_roles(app, turn.interaction.client)}
    unknown = [it for it, _ in app.config.pass_roles if app.course.get(it) is None]
    warnings = [say(LESSON_UNKNOWN, lesson=md.code(it)) for it in unknown]
    for role_id in (
        role_id for lesson_id, role_id in app.config.pass_roles if lesson_id == lesson.id
    ):
        if role_id not in found:
            warnings.append(say(ROLE_UNKNOWN, role=md.code(str(role_id))))
        elif found[role_id].guild.id == guild_id_of(turn):
            for failure, count in (await app.db.read(roles.failures, role_id)).items():
                learners, why = say(text.LEARNERS, count=count), say(common.ROLE_FAILURES[failure])
                warnings.append(
                    say(ROLE_WAITING, role=found[role_id].mention, learners=learners, why=why)
                )
    return warnings
