"""The self-test: a command, two clicks, then a form. The outcomes travel in the button ids."""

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
_BY_THE_COMMAND = list(Probe)[: list(Probe).index(Probe.CLICK_NEW_PICTURE)]
# A number for each probe so far, in the order of `Probe`.
Outcomes = Annotated[str, StringConstraints(pattern=r"^[0-9]+(\.[0-9]+)*$")]

TITLE = Text("Test du bot", "Bot test")
UNDER_WAY = Text(
    "⏳ Test du bot en cours. Ce message va disparaître.",
    "⏳ Testing the bot. This message will go away.",
)
OVER = Text(
    "Test du bot terminé. Ce message peut être supprimé.",
    "The bot’s test is over. This message can be deleted.",
)
PRESS = Text(
    "### Étape {step} sur 3\nAppuyez sur le bouton, pour tester la mise à jour de cette carte.",
    "### Step {step} of 3\nPress the button, to test how this card is updated.",
)
NEW_PICTURE = Text("Changer l’image", "Change the picture")
KEPT_PICTURE = Text("Garder l’image", "Keep the picture")
LAST_STEP = Text(
    "### Étape 3 sur 3\nOuvrez le formulaire, et envoyez-le sans rien y changer.",
    "### Step 3 of 3\nOpen the form, and send it with no change.",
)
OPEN_FORM = Text("Ouvrir le formulaire", "Open the form")
AS_IT_IS = Text("Envoyez ce texte tel quel", "Send this text as it is")
ENDS_WITH_A_SPACE = Text("Il se termine par une espace.", "It ends with a space.")


async def selftest(turn: Turn) -> Reply:
    probing = Probing(turn)
    await probing.after_a_deferral(_samples(turn.say))
    outcomes = _written(probing, *_BY_THE_COMMAND)
    button = Button(turn.say(NEW_PICTURE), Action.NEW_PICTURE.id(outcomes), "primary")
    return Card([turn.say(PRESS, step=1), _strip(turn.say, "goldenrod"), Row(button)], "quiz")


COMMAND = Slash(
    "selftest",
    Text("Tester le bot ici", "Test the bot here"),
    selftest,
    group=teaching.COURSE,
    teachers=True,
    enrols=False,
)


@on(Action.NEW_PICTURE, teachers=True, enrols=False)
async def new_picture(turn: Turn, outcomes: Outcomes) -> Reply:
    say, probing = turn.say, Probing(turn)
    await probing.new_picture(Card([say(UNDER_WAY), _strip(say, "teal")]))
    outcomes += f".{_written(probing, Probe.CLICK_NEW_PICTURE)}"
    button = Button(say(KEPT_PICTURE), Action.KEPT_PICTURE.id(outcomes), "primary")
    return Card([say(PRESS, step=2), _strip(say, "teal"), Row(button)], "quiz")


@on(Action.KEPT_PICTURE, teachers=True, enrols=False)
async def kept_picture(turn: Turn, outcomes: Outcomes) -> Reply:
    probing = Probing(turn)
    await probing.kept_picture()
    outcomes += f".{_written(probing, Probe.CLICK_KEPT_PICTURE)}"
    button = Button(turn.say(OPEN_FORM), Action.OPEN_FORM.id(outcomes), "primary")
    return Card([turn.say(LAST_STEP), Row(button)], "quiz")


@on(Action.OPEN_FORM, teachers=True, opens_form=True)
async def open_form(turn: Turn, outcomes: Outcomes) -> Reply:
    field = Field("text", turn.say(AS_IT_IS), turn.say(ENDS_WITH_A_SPACE), _WITH_A_SPACE, long=True)
    return Form(turn.say(TITLE), Action.SUBMITTED.id(outcomes), [field])


@on(Action.SUBMITTED, teachers=True, enrols=False)
async def submitted(turn: Turn, outcomes: Outcomes) -> Reply:
    probing, typed = Probing(turn), turn.fields.get("text", "")
    await probing.directly(Card([turn.say(UNDER_WAY)]))
    found = dict(zip(Probe, map(int, outcomes.split(".")), strict=False))
    if typed.strip() == _WITH_A_SPACE.strip():
        found[Probe.FINAL_SPACE] = Outcome.WORKED if typed == _WITH_A_SPACE else Outcome.FAILED
    return report_card(turn.say, found | probing.outcomes, turn.course.lab_channel)


def _written(probing: Probing, *probes: Probe) -> str:
    return ".".join(f"{probing.outcomes.get(probe, Outcome.NOT_TRIED):d}" for probe in probes)


def _strip(say: Speaker, colour: str) -> Picture:
    png = io.BytesIO()
    Image.new("RGB", (240, 24), colour).save(png, "PNG")
    return Picture(png.getvalue(), say(TITLE))


def _samples(say: Speaker) -> Samples:
    return Samples(
        say(TITLE),
        Card([say(UNDER_WAY)]),
        Card([say(UNDER_WAY), _strip(say, "goldenrod")]),
        Card([say(UNDER_WAY), _strip(say, "teal")]),
        Card([say(UNDER_WAY), Attachment("minilab.txt", b"MiniLab\n")]),
        Card([say(OVER)]),
    )
