"""The class and the lessons that a teacher's tool is about."""

from bot.chat.turn import Turn
from bot.features import quiz
from bot.store.reports import Named, class_list
from quizzes.lessons import Course, Lesson

# Rows are unpacked on the event loop, so a large class is read in several goes.
_NAMES_AT_A_TIME = 4000


def guild_id_of(turn: Turn) -> int:
    assert turn.interaction.guild_id is not None  # teacher tools refuse in DMs
    return turn.interaction.guild_id


async def whole_class(turn: Turn) -> list[Named]:
    everyone: list[Named] = []
    after = -1
    while some := await turn.app.db.read(class_list, guild_id_of(turn), after, _NAMES_AT_A_TIME):
        everyone += some
        after, _ = some[-1]
    return everyone


def reported_lesson(turn: Turn, typed: str | None) -> Lesson:
    return _with_shipped_words(turn.course, quiz.named_lesson(turn, turn.course, typed))


def reported_course(turn: Turn) -> Course:
    return Course(_with_shipped_words(turn.course, lesson) for lesson in turn.course)


def _with_shipped_words(course: Course, lesson: Lesson) -> Lesson:
    """Answers given before the author replaced a shipped lesson still need their labels."""
    shipped = course.shipped.get(lesson.id)
    if shipped is None or shipped.questions is lesson.questions:
        return lesson
    own = {source.id for source in lesson.sources}
    return lesson.model_copy(
        update={
            "skills": shipped.skills | lesson.skills,
            "questions": (*lesson.questions, *(it for it in shipped.questions if it.id not in own)),
            "computed": (*lesson.computed, *(it for it in shipped.computed if it.id not in own)),
        }
    )
