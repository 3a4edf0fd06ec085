"""/help."""

from collections.abc import Sequence

from bot.chat.delivery import Reply
from bot.chat.slash import Command, Slash
from bot.chat.turn import Turn
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Text

_FIRST = ("lab", "generate", "temperature", "quiz")

HELP = Text(
    "### Comment un modèle choisit-il son prochain token ?\n"
    "Commencez par la visite guidée : tout s’y fait avec des boutons.",
    "### How does a model pick its next token?\nStart with the guided tour: "
    "it is all done with buttons.",
)
STORED_IN_SHORT = Text(
    "Le bot garde votre identifiant, vos réponses, votre progression et vos essais. "
    "Dans un serveur du cours, il garde aussi votre nom affiché, "
    "et les enseignants voient vos résultats.",
    "The bot keeps your id, your answers, your progress and your runs. "
    "In a course server it also keeps your display name, and the teachers see your results.",
)
GUIDED_TOUR = Text("Visite guidée", "Guided tour")


def help_command(others: Sequence[Command]) -> Slash:
    slashes = [it for it in others if isinstance(it, Slash)]

    async def show_help(turn: Turn) -> Reply:
        return help_card(turn.say, [it for it in slashes if turn.is_teacher or not it.teachers])

    return Slash(
        "help",
        Text("Par où commencer, et ce que le bot garde", "Where to start, and what is stored"),
        show_help,
    )


def help_card(say: Speaker, commands: Sequence[Slash]) -> Card:
    lines = {it.full_name: f"`/{it.full_name}` {say(it.description)}" for it in commands}
    return Card(
        [
            say(HELP),
            md.lines(*(lines[name] for name in _FIRST)),
            md.small(*(line for name, line in lines.items() if name not in _FIRST)),
            Divider(),
            md.small(say(STORED_IN_SHORT)),
            # Last, where a phone's screen is after a long card.
            Row(
                Button(say(GUIDED_TOUR), Link.LAB.id(), "primary"),
                Button(say(common.MY_DATA), Link.MY_DATA.id()),
            ),
        ]
    )
