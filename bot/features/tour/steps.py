"""/lab: the guided tour."""

from collections.abc import Collection

from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features.tour.actions import Action
from bot.features.tour.common import earn, find_by_id, with_faults
from bot.store import progress
from bot.store.progress import Item
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.distribution import spins_picture, stages_picture
from bot.ui.speaker import Speaker
from bot.ui.texts import output, quoted
from engine import Generation, load_model
from engine.analysis import find_loop
from quizzes.challenges import CHALLENGES
from quizzes.lessons import LAB_LESSON
from quizzes.tour import TOUR, Result, TourStep
from quizzes.wording import Text

WHERE = Text(
    "Étape {number} sur {total} · section {section} de la leçon",
    "Step {number} of {total} · section {section} of the lesson",
)
PREDICT = Text(
    "Faites votre pronostic : il n’est pas noté.", "Make your prediction: it is not marked."
)
FORESEEN = Text("✅ Bien vu : {answer}", "✅ Well predicted: {answer}")
SURPRISE = Text("💡 En fait : {answer}", "💡 In fact: {answer}")
YOU_PREDICTED = Text("Votre pronostic : {answer}", "Your prediction: {answer}")
STEP_LINE = Text("Il lit {context} → il écrit {token}", "It reads {context} → it writes {token}")
NEXT = Text("Étape suivante", "Next step")
END = Text("Terminer la visite", "Finish the tour")
DONE = Text("### Visite terminée", "### Tour complete")
QUIZ_IS_LEFT = Text(
    "Il ne reste qu’à valider la leçon, en trois questions. Les défis sont là pour le plaisir.",
    "All that is left is to validate the lesson, in three questions. The challenges are for fun.",
)
CHALLENGES_DONE = Text(
    "**{done:défi réussi/défis réussis} sur {total}**",
    "**{done} of {total:challenge/challenges} met**",
)
PICK_CHALLENGE = Text("Choisir un défi…", "Pick a challenge…")
AGAIN = Text("Refaire la visite", "Take the tour again")


@on(Link.LAB)
async def open_tour(turn: Turn) -> Reply:
    completed = await turn.app.db.read(progress.progress_of, turn.user_id)
    left = [step for step in TOUR if step.id not in completed.done("step")]
    if left:
        return prediction_card(turn.say, left[0])
    return tour_done_card(
        turn.say, completed.done("challenge"), LAB_LESSON in completed.done("lesson")
    )


COMMAND = Slash(
    "lab",
    Text(
        "La leçon en visite guidée, puis des défis", "A guided tour of the lesson, then challenges"
    ),
    open_tour,
)


@on(Action.TOUR)
async def show_step(turn: Turn, step_id: str) -> Reply:
    return prediction_card(turn.say, find_by_id(TOUR, step_id))


@on(Action.PREDICT)
async def predict(turn: Turn, step_id: str, predicted: int) -> Reply:
    step, model = find_by_id(TOUR, step_id), load_model()
    within(predicted, len(step.script.predictions))
    await earn(turn, Item("step", step.id))
    return await turn.compute(
        lambda: result_card(turn.say, step, predicted, step.experiment(model)), model
    )


def prediction_card(say: Speaker, step: TourStep) -> Card:
    script = step.script
    buttons = [
        Button(say(prediction), Action.PREDICT.id(step.id, place), "primary")
        for place, prediction in enumerate(script.predictions)
    ]
    return Card(
        [
            md.lines(f"### {say(script.title)}", _where(say, step)),
            say(script.question),
            Row(*buttons),
            md.small(say(PREDICT) if step is TOUR[0] else None),
        ]
    )


def result_card(say: Speaker, step: TourStep, predicted: int, result: Result) -> Card:
    script, foreseen = step.script, predicted == result.right
    answer = say(script.predictions[result.right])
    title = say(FORESEEN if foreseen else SURPRISE, answer=md.uncapitalised(answer))
    following = TOUR[TOUR.index(step) + 1 :]
    onward = (
        Button(say(NEXT), Action.TOUR.id(following[0].id), "primary")
        if following
        else Button(say(END), Link.LAB.id(), "primary")
    )
    mine = None if foreseen else say(YOU_PREDICTED, answer=say(script.predictions[predicted]))
    return Card(
        [
            md.lines(f"### {title}", md.small(mine)),
            *_evidence(say, result),
            Divider(),
            md.lines(say(script.explanation, **result.values), _where(say, step)),
            Row(onward),
        ],
        "right" if foreseen else "lab",
    )


def tour_done_card(say: Speaker, met: Collection[str], validated: bool) -> Card:
    done = sum(challenge.id in met for challenge in CHALLENGES)
    options = [
        Option(say(it.title), Action.CHALLENGE.id(it.id), emoji="✅" if it.id in met else "⬜")
        for it in CHALLENGES
    ]
    return Card(
        [
            md.lines(say(DONE), None if validated else say(QUIZ_IS_LEFT)),
            Row(
                Button(say(common.TAKE_QUIZ), Link.QUIZ.id(LAB_LESSON), "primary")
                if not validated
                else None,
                Button(say(AGAIN), Action.TOUR.id(TOUR[0].id)),
            ),
            Divider(),
            say(CHALLENGES_DONE, done=done, total=len(CHALLENGES)),
            Menu(say(PICK_CHALLENGE), Link.MENU.id("challenges"), options),
        ]
    )


def _where(say: Speaker, step: TourStep) -> str:
    number, section = TOUR.index(step) + 1, f"{step.section:02}"
    return md.small(say(WHERE, number=number, total=len(TOUR), section=section))


def _evidence(say: Speaker, result: Result) -> list[Block]:
    if result.outlook is None:
        return [
            md.lines(f"**{label[say.language]}**", _run(say, run, result))
            for label, run in result.runs
        ]
    if result.spins is None:
        return [stages_picture(say, result.outlook)]
    return [spins_picture(say, result.outlook, result.spins)]


def _run(say: Speaker, run: Generation, result: Result) -> str:
    if result.marks == "steps":
        steps = [
            say(
                STEP_LINE,
                context=md.token(step.prediction.context or ""),
                token=md.token(step.token),
            )
            for step in run.steps
        ]
        return md.lines(*steps, quoted(say, run.prompt, run.text, len(run.text)))
    if result.marks == "invented" or (result.marks == "loop" and find_loop(run.text)):
        return with_faults(say, run, legend=result.marks == "loop" or run is result.runs[0][1])
    return output(say, run)
