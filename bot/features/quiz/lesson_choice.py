"""Which lesson a learner means, and whether it is open to them."""

from collections.abc import Collection, Sequence

from bot.chat.channels import lessons_here
from bot.chat.slash import SlashOption
from bot.chat.turn import Refusal, Turn
from bot.store import progress
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Row, notice
from bot.ui.speaker import Speaker
from quizzes.lessons import Course, Lesson
from quizzes.wording import Text

LOCKED = Text(
    "**{lesson}** n’est pas encore accessible. Validez d’abord : {missing}.",
    "**{lesson}** is not open yet. First validate: {missing}.",
)
UNKNOWN_LESSON = Text(
    "Aucune leçon ne correspond à {given}. Choisissez dans la liste que propose la commande.",
    "No lesson matches {given}. Pick from the list that the command offers.",
)


async def suggest_lessons(turn: Turn, typed: str) -> dict[str, str]:
    course, validated = turn.course, await validated_lessons(turn)
    return {
        lesson.id: ("✅ " if lesson.id in validated else "")
        + ("🔒 " if course.missing_for(lesson, validated) else "")
        + lesson.name[turn.say.language]
        for lesson in course.search(typed)
    }


async def validated_lessons(turn: Turn) -> set[str]:
    return (await turn.app.db.read(progress.progress_of, turn.user_id)).validated(turn.course)


async def suggest_any_lesson(turn: Turn, typed: str) -> dict[str, str]:
    return {lesson.id: lesson.name[turn.say.language] for lesson in turn.course.search(typed)}


def named_lesson(
    turn: Turn, course: Course, typed: str | None, validated: Collection[str] = ()
) -> Lesson:
    """The lesson asked for, else the channel's, else the next open one."""
    if typed is None:
        return course.next_lesson(validated, lessons_here(course, turn.interaction))
    if len(found := course.search(typed)) != 1:
        raise Refusal(UNKNOWN_LESSON, given=md.typed(typed))
    return found[0]


def chosen_lesson(turn: Turn, typed: str | None, validated: set[str]) -> Lesson:
    lesson = named_lesson(turn, turn.course, typed, validated)
    if missing := turn.course.missing_for(lesson, validated):
        raise Refusal(locked_card(turn.say, lesson, missing))
    return lesson


def locked_card(say: Speaker, lesson: Lesson, missing: Sequence[Lesson]) -> Card:
    names = ", ".join(f"**{other.name[say.language]}**" for other in missing[:10])
    return notice(
        say(LOCKED, lesson=lesson.name, missing=names),
        Row(Button(say(common.TAKE_QUIZ), Link.QUIZ.id(missing[0].id), "primary")),
    )


LESSON_OPTION = SlashOption(
    "lesson",
    Text(
        "La leçon. Sinon : celle du salon, ou la prochaine.",
        "The lesson. Otherwise: the channel’s, or the next one.",
    ),
    suggest=suggest_any_lesson,
)
