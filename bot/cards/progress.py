"""/progress, the learner's data, and /restore."""

from collections.abc import Sequence

from bot.ops import backups
from bot.store.attempts import Tally
from bot.store.progress import Item, Progress, Restored
from bot.store.runs import KEPT_DAYS
from bot.text import Speaker, common
from bot.text import help as help_text
from bot.text import progress as text
from bot.text import quiz as quiz_text
from bot.text import tour as tour_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Block, Button, Card, Divider, Menu, Option, Row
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


def code_lines(say: Speaker, code: str, title: Text = text.CODE) -> str:
    return md.lines(say(title), md.code(code), md.small(say(text.CODE_HELP)))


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


def replace_confirmation(say: Speaker, handle: str) -> Card:
    yes = Option(say(text.REPLACE_YES), Action.REPLACE.id(handle))
    return _confirmation(say, yes, say(text.REPLACE_ASK))


def erase_confirmation(say: Speaker, code: str) -> Card:
    yes = Option(say(text.ERASE_YES), Action.ERASE.id())
    return _confirmation(
        say,
        yes,
        say(text.ERASE_ASK),
        md.lines(say(text.KEEP_CODE), md.code(code), md.small(say(text.KILL_CODE))),
    )


def _confirmation(say: Speaker, yes: Option, *blocks: Block) -> Card:
    """A menu, since a button could land under the finger that has just tapped twice."""
    menu = Menu(say(text.CONFIRM), Action.MENU.id("confirm"), [yes])
    return Card([*blocks, menu, Row(Button(say(common.CANCEL), Action.MY_DATA.id()))], "wrong")


def erased_card(say: Speaker, code: str | None) -> Card:
    kept = code and md.lines(say(text.LAST_CODE), md.code(code))
    return Card([say(text.ERASED), kept, md.small(say(text.ROLE_STAYS))], "right")


def replaced_card(say: Speaker, code: str) -> Card:
    copy = Button(say(text.COPY), Action.COPY_CODE.id(), "primary")
    return Card([say(text.REPLACED), code_lines(say, code), Row(copy)], "right")


def restored_card(say: Speaker, course: Course, restored: Restored, role_note: str | None) -> Card:
    carried, added, unknown_slots = restored
    names = [f"✅ {it.name[say.language]}" for it in course if Item("lesson", it.id) in carried]
    lessons, steps, challenges = (
        sum(it.kind == kind for it in carried) for kind in ("lesson", "step", "challenge")
    )
    unchanged = text.NOTHING_NEW if names else text.NOTHING_RESTORED
    hidden = len(names) - _LESSONS_A_PAGE
    return Card(
        [
            md.lines(
                say(text.RESTORED_TITLE if added else unchanged),
                *names[:_LESSONS_A_PAGE],
                say(text.AND_MORE, count=hidden) if hidden > 0 else None,
                say(tour_text.RESTORED, steps=steps, challenges=challenges)
                if steps or challenges
                else None,
            ),
            None if lessons or unknown_slots else say(text.NO_LESSON),
            say(text.NOT_OFFERED) if lessons + unknown_slots > len(names) else None,
            md.small(role_note),
            Row(Button(say(quiz_text.MY_PROGRESS), Action.PROGRESS.id(0), "primary")),
        ],
        "right" if added or names else "wrong",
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
        steps=len(progress.done("step") & {step.id for step in TOUR}),
        all_steps=len(TOUR),
        challenges=len(progress.done("challenge") & {challenge.id for challenge in CHALLENGES}),
        all_challenges=len(CHALLENGES),
    )
