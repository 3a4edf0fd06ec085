"""/help."""

from collections.abc import Sequence

from bot.chat.delivery import Reply
from bot.chat.slash import Command, Slash
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.help import wording as text
from bot.features.help.channel_lesson import other_lesson_here
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.questions import READ
from bot.ui.speaker import Speaker
from quizzes.lessons import LAB_LESSON, Lesson
from quizzes.wording import Text

_FIRST = ("ask", "generate", "quiz")
_FIRST_ELSEWHERE = ("quiz", "ask", "progress")

TITLE = Text("Par où commencer", "Where to start")
STORED_IN_SHORT = Text(
    "Le bot garde votre identifiant, vos questions, vos réponses, votre progression et vos essais. "
    "Dans un serveur du cours, il garde aussi votre nom affiché, "
    "et les enseignants voient vos résultats.",
    "The bot keeps your id, your questions, your answers, your progress and your runs. "
    "In a course server it also keeps your display name, and the teachers see your results.",
)
ON_A_MESSAGE = Text(
    "Pour répondre à quelqu’un : appui long sur son message, puis Applications.",
    "To answer someone: long press on their message, then Apps.",
)


def help_command(others: Sequence[Command]) -> Slash:
    slashes = [it for it in others if isinstance(it, Slash)]

    async def show_help(turn: Turn) -> Reply:
        allowed = [it for it in slashes if turn.is_teacher or not it.teachers]
        return help_card(turn.say, allowed, other_lesson_here(turn))

    return Slash(
        "help",
        Text("Par où commencer, et ce que le bot garde", "Where to start, and what is stored"),
        show_help,
    )


def help_card(say: Speaker, commands: Sequence[Slash], other_lesson: Lesson | None = None) -> Card:
    in_order = sorted(commands, key=lambda it: it.teachers)
    lines = {it.full_name: f"`/{it.full_name}` {say(it.description)}" for it in in_order}
    first = _FIRST_ELSEWHERE if other_lesson else _FIRST
    url = other_lesson.link() if other_lesson else None
    return Card(
        [
            md.lines(
                f"### {other_lesson.name[say.language] if other_lesson else say(TITLE)}",
                url and f"📖 {md.link(say(READ), url)}",
                *(lines[name] for name in first),
            ),
            say(text.LAB_IS_ELSEWHERE) if other_lesson else None,
            md.small(*(it for name, it in lines.items() if name not in first), say(ON_A_MESSAGE)),
            Divider(),
            md.small(say(STORED_IN_SHORT)),
            # The buttons come last, since a phone shows the bottom of a long card.
            *_buttons(say, other_lesson),
        ]
    )


def _buttons(say: Speaker, other_lesson: Lesson | None) -> list[Row]:
    ask = Button(say(text.ASK), Link.ASK.id())
    my_data = Button(say(common.MY_DATA), Link.MY_DATA.id())
    if other_lesson:
        quiz = Button(say(common.TAKE_QUIZ), Link.QUIZ.id(other_lesson.id), "primary")
        return [Row(quiz, ask), Row(my_data)]
    return [
        Row(
            ask._replace(style="primary"),
            Button(say(text.GENERATE), playground.start_id("generate")),
        ),
        Row(
            Button(say(common.TAKE_QUIZ), Link.QUIZ.id(LAB_LESSON)),
            Button(say(text.GUIDED_TOUR), Link.LAB.id()),
        ),
        Row(my_data),
    ]
