"""/course welcome: a card to pin, whose buttons let a learner start without typing."""

from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features import playground, teaching
from bot.features.help import wording as text
from bot.features.help.channel_lesson import other_lesson_here
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Row
from bot.ui.speaker import Speaker
from quizzes.lessons import LAB_LESSON, Lesson
from quizzes.wording import Text

WELCOME = Text(
    "### Bienvenue au MiniLab\nComment un modèle choisit-il son prochain token ? "
    "Posez vos questions, essayez les réglages, puis validez la leçon.",
    "### Welcome to MiniLab\nHow does a model pick its next token? "
    "Ask your questions, try the settings, then validate the lesson.",
)
WELCOME_ELSEWHERE = Text(
    "### {lesson}\nPosez vos questions, puis validez la leçon.",
    "### {lesson}\nAsk your questions, then validate the lesson.",
)
TEMPERATURE = Text("Température", "Temperature")
PRIVATE = Text(
    "Ce que vous ouvrez ici n’est visible que par vous. `/help` liste les commandes.",
    "Only you see what you open here. `/help` lists the commands.",
)


async def welcome(turn: Turn) -> Reply:
    return welcome_card(turn.say, other_lesson_here(turn))


COMMAND = Slash(
    "welcome",
    Text("Publier la carte d’accueil", "Post a welcome card to pin"),
    welcome,
    audience="everyone",
    teachers=True,
    group=teaching.COURSE,
)


def welcome_card(say: Speaker, other_lesson: Lesson | None = None) -> Card:
    """The card, which no button edits. In another lesson's channel, it offers that quiz."""
    quiz = Link.QUIZ.id(other_lesson.id if other_lesson else LAB_LESSON)
    return Card(
        [
            say(WELCOME_ELSEWHERE, lesson=other_lesson.name) if other_lesson else say(WELCOME),
            Row(Button(say(text.ASK), Link.ASK.id(), "primary", "💬")),
            Row(
                Button(say(text.GENERATE), playground.start_id("generate")),
                Button(say(TEMPERATURE), playground.start_id("temperature")),
            ),
            Row(
                Button(say(text.GUIDED_TOUR), Link.LAB.id()),
                Button(say(common.TAKE_QUIZ), quiz),
            ),
            md.small(say(text.LAB_IS_ELSEWHERE) if other_lesson else None, say(PRIVATE)),
        ]
    )
