"""/progress."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features.progress import wording as text
from bot.features.progress.actions import Action
from bot.features.progress.restore_code import code_lines, current_code
from bot.features.progress.skills import SKILLS
from bot.store import attempts, progress
from bot.store.attempts import Tally
from bot.store.progress import Item, Progress
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.pages import Page
from bot.ui.questions import page_link, practice_button
from bot.ui.speaker import Speaker
from quizzes.challenges import CHALLENGES
from quizzes.lessons import Course, Lesson
from quizzes.tour import TOUR
from quizzes.wording import Text

TITLE = Text(
    "{done:leçon validée/leçons validées} sur {total}",
    "{done} of {total:lesson/lessons} validated",
)
EARNED = Text("validée", "validated")
RESTORED = Text("restaurée par un code", "restored from a code")
TO_DO = Text("à valider", "to validate")
LOCKED = Text("s’ouvre après {missing}", "opens after {missing}")
ATTEMPTS = Text("{count:tentative/tentatives}", "{count:attempt/attempts}")
UNDER_WAY = Text("quiz en cours", "quiz under way")
MORE_LESSONS = Text("Autres leçons", "More lessons")
MORE = Text("Code, compétences…", "Code, skills, data…")
MORE_AT_FIRST = Text("Code, données…", "Code, data…")
LAB_SUMMARY = Text(
    "🧪 **Laboratoire**\n-# visite : {steps} sur {all_steps} · défis : "
    "{challenges} sur {all_challenges}",
    "🧪 **Lab**\n-# tour: {steps} of {all_steps} · challenges: {challenges} of {all_challenges}",
)


async def show_progress(turn: Turn) -> Reply:
    return await show_page(turn, 0)


COMMAND = Slash(
    "progress", Text("Vos leçons et votre code", "Your lessons and your code"), show_progress
)


@on(Link.PROGRESS)
async def show_page(turn: Turn, page: int) -> Reply:
    app, course, say = turn.app, turn.course, turn.say
    completed = await app.db.read(progress.progress_of, turn.user_id)
    tallies = await app.db.read(attempts.check_tallies, turn.user_id)
    latest_id = await app.db.read(attempts.latest_lesson, turn.user_id)
    latest, validated = course.get(latest_id or ""), completed.validated(course)
    if latest and course.missing_for(latest, validated):
        latest = None
    restored = [
        completed.earned.get(Item("lesson", course.record_id(it))) is False
        for it, _ in app.config.pass_roles
    ]
    return Card(
        [
            *lesson_blocks(say, course, completed, tallies, page),
            md.small(say(text.EARN_THE_ROLE)) if any(restored) and turn.in_class else None,
            _next_steps(say, course, validated, latest),
            Divider(),
            code_lines(say, await current_code(turn)),
            _more(say, latest),
        ],
        "quiz",
    )


def lesson_blocks(
    say: Speaker, course: Course, progress: Progress, tallies: dict[str, Tally], number: int
) -> list[Block]:
    lessons, validated = list(course), progress.validated(course)
    page = Page(number, text.LESSONS_A_PAGE, len(lessons))
    shown = page.of(lessons)
    done = sum(lesson.id in validated for lesson in lessons)
    return [
        md.lines(
            f"### {say(TITLE, done=done, total=len(lessons))}",
            *(_lesson_lines(say, course, it, progress, tallies.get(it.record_id)) for it in shown),
            _lab_lines(say, progress),
        ),
        Row(
            Button(say(MORE_LESSONS), Link.PROGRESS.id(page.number + 1)) if page.total > 1 else None
        ),
    ]


def _next_steps(say: Speaker, course: Course, validated: set[str], latest: Lesson | None) -> Row:
    """The quiz and practice buttons. `latest` is the lesson that the learner last worked on."""
    upcoming = course.next_lesson(validated)
    unfinished = latest if latest and latest.id not in validated else upcoming
    quiz = Button(say(common.TAKE_QUIZ), Link.QUIZ.id(unfinished.id), "primary")
    return Row(
        None if unfinished.id in validated else quiz,
        practice_button(say, (latest or upcoming).id),
    )


def _more(say: Speaker, latest: Lesson | None) -> Menu:
    options = [
        Option(say(common.COPY), Link.COPY_CODE.id()),
        *([Option(say(SKILLS), Action.SKILLS.id(latest.id))] if latest else []),
        Option(say(common.MY_DATA), Link.MY_DATA.id()),
    ]
    return Menu(say(MORE if latest else MORE_AT_FIRST), Link.MENU.id("progress"), options)


def _lesson_lines(
    say: Speaker, course: Course, lesson: Lesson, progress: Progress, tally: Tally | None
) -> str:
    earned = progress.earned.get(Item("lesson", lesson.record_id))
    if missing := course.missing_for(lesson, progress.validated(course)):
        names = md.head(", ".join(other.name[say.language] for other in missing), 120)
        mark, state = "🔒", say(LOCKED, missing=names)
    elif earned is None:
        mark, state = "⬜", say(TO_DO)
    else:
        mark, state = "✅", say(EARNED if earned else RESTORED)
    details = [state]
    if tally and tally.finished:
        details.append(say(ATTEMPTS, count=tally.finished))
    if tally and tally.unfinished:
        details.append(say(UNDER_WAY))
    if not missing and (link := page_link(say, lesson)):
        details.append(link)
    shipped_only = earned is None and Item("lesson", lesson.id) in progress.earned
    return md.lines(
        f"{mark} **{lesson.name[say.language]}**",
        md.small(" · ".join(details)),
        md.small(say(text.SHIPPED_PASS_ONLY)) if shipped_only else None,
    )


def _lab_lines(say: Speaker, progress: Progress) -> str:
    return say(
        LAB_SUMMARY,
        steps=len(progress.done("step") & {step.id for step in TOUR}),
        all_steps=len(TOUR),
        challenges=len(progress.done("challenge") & {challenge.id for challenge in CHALLENGES}),
        all_challenges=len(CHALLENGES),
    )
