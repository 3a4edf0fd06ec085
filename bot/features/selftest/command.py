"""The command, then its form. Nothing is stored: the outcomes travel in the ids."""

import io
from typing import Annotated

from PIL import Image
from pydantic import StringConstraints

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.probes import Outcome, Probe, Probing, Samples
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features import teaching
from bot.features.selftest.actions import Action
from bot.features.selftest.report import report_card
from bot.ui.cards import Attachment, Button, Card, Field, Form, Picture, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Text

_WITH_A_SPACE = "Phileas Fogg "
_BEFORE_THE_FORM: list[Probe] = [it for it in Probe if it not in (Probe.DIRECT, Probe.FINAL_SPACE)]
Outcomes = Annotated[
    str, StringConstraints(pattern=rf"^[0-9]+(\.[0-9]+){{{len(_BEFORE_THE_FORM) - 1}}}$")
]

TITLE = Text("Test du bot", "Bot test")
UNDER_WAY = Text(
    "⏳ Test du bot en cours. Ce message va disparaître.",
    "⏳ Testing the bot. This message will go away.",
)
OVER = Text(
    "Test du bot terminé. Ce message peut être supprimé.",
    "The bot’s test is over. This message can be deleted.",
)
ONE_MORE = Text(
    "### Plus qu’une étape\nOuvrez le formulaire, et envoyez-le sans rien y changer.",
    "### One step left\nOpen the form, and send it with no change.",
)
OPEN_FORM = Text("Ouvrir le formulaire", "Open the form")
AS_IT_IS = Text("Envoyez ce texte tel quel", "Send this text as it is")
ENDS_WITH_A_SPACE = Text("Il se termine par une espace.", "It ends with a space.")


async def selftest(turn: Turn) -> Reply:
    probing = Probing(turn)
    await probing.after_a_deferral(_samples(turn.say))
    outcomes = ".".join(
        f"{probing.outcomes.get(probe, Outcome.NOT_TRIED):d}" for probe in _BEFORE_THE_FORM
    )
    button = Button(turn.say(OPEN_FORM), Action.OPEN_FORM.id(outcomes), "primary")
    return Card([turn.say(ONE_MORE), Row(button)], "quiz")


COMMAND = Slash(
    "selftest",
    Text("Tester le bot ici", "Test the bot here"),
    selftest,
    group=teaching.COURSE,
    teachers=True,
    enrols=False,
)


@on(Action.OPEN_FORM, teachers=True, opens_form=True)
async def open_form(turn: Turn, outcomes: Outcomes) -> Reply:
    field = Field("text", turn.say(AS_IT_IS), turn.say(ENDS_WITH_A_SPACE), _WITH_A_SPACE, long=True)
    return Form(turn.say(TITLE), Action.SUBMITTED.id(outcomes), [field])


@on(Action.SUBMITTED, teachers=True, enrols=False)
async def submitted(turn: Turn, outcomes: Outcomes) -> Reply:
    probing, typed = Probing(turn), turn.fields.get("text", "")
    await probing.directly(Card([turn.say(UNDER_WAY)]))
    found = dict(zip(_BEFORE_THE_FORM, map(int, outcomes.split(".")), strict=True))
    if typed.strip() == _WITH_A_SPACE.strip():
        found[Probe.FINAL_SPACE] = Outcome.WORKED if typed == _WITH_A_SPACE else Outcome.FAILED
    return report_card(turn.say, found | probing.outcomes, turn.course.lab_channel)


def _samples(say: Speaker) -> Samples:
    def pictured(colour: str) -> Card:
        png = io.BytesIO()
        Image.new("RGB", (240, 24), colour).save(png, "PNG")
        return Card([say(UNDER_WAY), Picture(png.getvalue(), say(TITLE))])

    return Samples(
        say(TITLE),
        Card([say(UNDER_WAY)]),
        pictured("royalblue"),
        pictured("teal"),
        Card([say(UNDER_WAY), Attachment("minilab.txt", b"MiniLab\n")]),
        Card([say(OVER)]),
    )
