"""/progress, the learner's data, and /restore."""

from collections.abc import Collection, Sequence

from bot import backups
from bot.cards import markdown as md
from bot.cards.actions import Action
from bot.cards.parts import Block, Button, Card, Divider, Row
from bot.store.attempts import Tally
from bot.store.progress import Item, Progress
from bot.store.runs import KEPT_DAYS
from bot.text import Speaker, common
from bot.text import help as help_text
from bot.text import progress as text
from bot.text import quiz as quiz_text
from bot.text import tour as tour_text
from quizzes.challenges import CHALLENGES
from quizzes.lessons import Course, Lesson
from quizzes.tour import TOUR
from quizzes.wording import Text

_LESSONS_A_PAGE = 7


def progress_card(
    say: Speaker,
    course: Course,
    progress: Progress,
    tallies: dict[str, Tally],
    code: str,
    page: int,
    details: Sequence[Block],
) -> Card:
    lessons, validated = list(course), progress.done("lesson")
    pages = -(-len(lessons) // _LESSONS_A_PAGE)
    shown = lessons[page % pages * _LESSONS_A_PAGE :][:_LESSONS_A_PAGE]
    done = sum(lesson.id in validated for lesson in lessons)
    following = course.open_lessons(validated)
    return Card(
        [
            md.lines(
                f"### {say(text.TITLE, done=done, total=len(lessons))}",
                *(_lesson_lines(say, course, it, progress, tallies.get(it.id)) for it in shown),
                _lab_lines(say, progress),
            ),
            Row(
                Button(say(quiz_text.TAKE_QUIZ), Action.QUIZ.id(following[0].id), "primary")
                if following
                else None,
                Button(say(text.MORE_LESSONS), Action.PROGRESS.id(page + 1)) if pages > 1 else None,
            ),
            *details,
            Divider(),
            code_lines(say, code),
            Row(
                Button(say(text.COPY), Action.COPY_CODE.id()),
                Button(say(text.MY_DATA), Action.MY_DATA.id()),
            ),
        ],
        "quiz",
    )


def code_lines(say: Speaker, code: str) -> str:
    return md.lines(say(text.CODE), md.code(code), md.small(say(text.CODE_HELP)))


def data_card(say: Speaker) -> Card:
    return Card(
        [
            say(help_text.STORED, days=KEPT_DAYS, backup_days=backups.KEPT_DAYS),
            Row(
                Button(say(text.EXPORT), Action.EXPORT.id()),
                Button(say(text.REPLACE), Action.ASK_REPLACE.id()),
            ),
            Row(
                Button(say(quiz_text.MY_PROGRESS), Action.PROGRESS.id(0)),
                Button(say(text.ERASE), Action.ASK_ERASE.id(), "danger"),
            ),
        ],
        "quiz",
    )


def confirmation_card(say: Speaker, question: Text, yes: Text, yes_id: str) -> Card:
    cancel = Button(say(common.CANCEL), Action.MY_DATA.id())
    return Card([say(question), Row(cancel, Button(say(yes), yes_id, "danger"))], "wrong")


def replaced_card(say: Speaker, code: str) -> Card:
    copy = Button(say(text.COPY), Action.COPY_CODE.id(), "primary")
    return Card([say(text.REPLACED), code_lines(say, code), Row(copy)], "right")


def restored_card(
    say: Speaker, course: Course, added: Collection[Item], *notes: str | None
) -> Card:
    names = [f"✅ {it.name[say.language]}" for it in course if Item("lesson", it.id) in added]
    steps, challenges = (sum(it.kind == kind for it in added) for kind in ("step", "challenge"))
    hidden = len(names) - _LESSONS_A_PAGE
    return Card(
        [
            md.lines(
                say(text.RESTORED_TITLE if added else text.NOTHING_NEW),
                *names[:_LESSONS_A_PAGE],
                say(text.AND_MORE, count=hidden) if hidden > 0 else None,
                say(tour_text.RESTORED, steps=steps, challenges=challenges)
                if steps or challenges
                else None,
                md.small(*notes),
            ),
            Row(Button(say(quiz_text.MY_PROGRESS), Action.PROGRESS.id(0), "primary")),
        ],
        "right",
    )


def _lesson_lines(
    say: Speaker, course: Course, lesson: Lesson, progress: Progress, tally: Tally | None
) -> str:
    earned = progress.earned.get(Item("lesson", lesson.id))
    if missing := course.missing_for(lesson, progress.done("lesson")):
        names = md.head(", ".join(other.name[say.language] for other in missing), 120)
        mark, state = "🔒", say(text.LOCKED, missing=names)
    elif earned is None:
        mark, state = "⬜", say(text.TO_DO)
    else:
        mark, state = "✅", say(text.EARNED if earned else text.RESTORED)
    details = [state]
    if tally:
        details += [say(text.ATTEMPTS, count=tally.finished)] * (tally.finished > 0)
        details += [say(text.UNDER_WAY)] * (tally.unfinished > 0)
    return md.lines(f"{mark} **{lesson.name[say.language]}**", md.small(" · ".join(details)))


def _lab_lines(say: Speaker, progress: Progress) -> str:
    return say(
        tour_text.SUMMARY,
        steps=len(progress.done("step") & {stop.id for stop in TOUR}),
        all_steps=len(TOUR),
        challenges=len(progress.done("challenge") & {challenge.id for challenge in CHALLENGES}),
        all_challenges=len(CHALLENGES),
    )
