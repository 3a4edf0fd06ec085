"""/lab: the guided tour."""

from collections.abc import Collection, Mapping

from bot.chat.channels import lessons_here
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features.lab_tour.actions import Action
from bot.features.lab_tour.common import find_by_id, with_faults
from bot.store import progress, tour
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.distribution import is_filtered, spins_picture, stage_columns
from bot.ui.pictures import stages_picture
from bot.ui.speaker import Speaker
from bot.ui.texts import output, quoted
from bot.ui.token_rows import figures
from engine import Generation, load_model
from engine.analysis import find_loop
from quizzes.challenges import CHALLENGES
from quizzes.lessons import LAB_LESSON, Lesson
from quizzes.tour import TOUR, Result, TourStep
from quizzes.wording import Text

WHERE = Text("Étape {number} sur {total} · {section}", "Step {number} of {total} · {section}")
SECTION = Text("section {number} de la leçon", "lesson section {number}")
NO_LAB_HERE = Text("Cette leçon n’a pas de laboratoire.", "This lesson has no lab.")
LAB_BELONGS = Text(
    "Le laboratoire fait partie de **{lesson}**.", "The lab belongs to **{lesson}**."
)
OPEN_LAB = Text("Ouvrir le laboratoire", "Open the lab")
SKIP = Text("Passer aux défis", "Skip to the challenges")
PREDICT = Text(
    "Faites votre pronostic : il n’est pas noté.", "Make your prediction: it is not graded."
)
FORESEEN = Text("✅ Bien vu : {answer}", "✅ Good call: {answer}")
SURPRISE = Text("💡 En fait : {answer}", "💡 In fact: {answer}")
YOU_PREDICTED = Text("Votre pronostic : {answer}", "Your prediction: {answer}")
STEP_LINE = Text(
    "Contexte {context} → token choisi {token}", "Context {context} → token picked {token}"
)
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
AGAIN = Text("Refaire la visite", "Tour again")


@on(Link.LAB)
async def open_tour(turn: Turn) -> Card:
    taken = await turn.app.db.read(tour.steps_taken, turn.user_id)
    step = next_step(taken)
    return await _prediction(turn, step) if step else await tour_done(turn)


def next_step(taken: Mapping[str, int]) -> TourStep | None:
    """The first step not yet taken or, if all were, the step after the one taken last."""
    if left := [step for step in TOUR if step.id not in taken]:
        return left[0]
    _, latest = max((taken[step.id], place) for place, step in enumerate(TOUR))
    return TOUR[latest + 1] if latest + 1 < len(TOUR) else None


@on(Action.TOUR_DONE)
async def tour_done(turn: Turn) -> Card:
    completed = await turn.app.db.read(progress.progress_of, turn.user_id)
    return tour_done_card(
        turn.say, completed.done("challenge"), LAB_LESSON in completed.validated(turn.course)
    )


async def lab_command(turn: Turn) -> Card:
    here = lessons_here(turn.course, turn.interaction)
    # The lab belongs to both shipped lessons: 09 and its bonus.
    if not here or any(turn.course.shipped.get(lesson.id) for lesson in here):
        return await open_tour(turn)
    return other_lesson_card(turn.say, here[0], turn.course.get(LAB_LESSON))


COMMAND = Slash(
    "lab",
    Text("Visite guidée, puis défis", "A guided tour, then challenges"),
    lab_command,
)


@on(Action.TOUR)
async def show_step(turn: Turn, step_id: str) -> Reply:
    return await _prediction(turn, find_by_id(TOUR, step_id))


async def _prediction(turn: Turn, step: TourStep) -> Card:
    taken = await turn.app.db.read(tour.steps_taken, turn.user_id)
    again = all(it.id in taken for it in TOUR)
    return prediction_card(turn.say, step, _where(turn, step), again)


def _where(turn: Turn, step: TourStep) -> str:
    lesson, section = turn.course.get(LAB_LESSON), turn.say(SECTION, number=f"{step.section:02}")
    linked = md.link(section, lesson.link(step.section) if lesson else None)
    return md.small(turn.say(WHERE, number=TOUR.index(step) + 1, total=len(TOUR), section=linked))


@on(Action.PREDICT)
async def predict(turn: Turn, step_id: str, predicted: int) -> Reply:
    step, model = find_by_id(TOUR, step_id), load_model()
    within(predicted, len(step.script.predictions))
    await turn.app.db.write(tour.take_step, turn.user_id, step.id, turn.app.now())
    where = _where(turn, step)
    return await turn.compute(
        lambda: result_card(turn.say, step, predicted, step.experiment(model), where), model
    )


def prediction_card(say: Speaker, step: TourStep, where: str, again: bool) -> Card:
    script = step.script
    buttons = [
        Button(say(prediction), Action.PREDICT.id(step.id, place), "primary")
        for place, prediction in enumerate(script.predictions)
    ]
    return Card(
        [
            md.lines(f"### {say(script.title)}", where),
            say(script.question),
            Row(*buttons),
            md.small(say(PREDICT) if step is TOUR[0] else None),
            Row(Button(say(SKIP), Action.TOUR_DONE.id()) if again else None),
        ],
        ignores_double_tap=True,
    )


def result_card(say: Speaker, step: TourStep, predicted: int, result: Result, where: str) -> Card:
    script, foreseen = step.script, predicted == result.right
    answer, guess = (
        md.uncapitalised(say(script.predictions[it])) for it in (result.right, predicted)
    )
    title = say(FORESEEN if foreseen else SURPRISE, answer=answer)
    following = TOUR[TOUR.index(step) + 1 :]
    onward = (
        Button(say(NEXT), Action.TOUR.id(following[0].id), "primary")
        if following
        else Button(say(END), Link.LAB.id(), "primary")
    )
    mine = None if foreseen else say(YOU_PREDICTED, answer=guess)
    return Card(
        [
            md.lines(f"### {title}", md.small(mine)),
            *_evidence(say, result),
            Divider(),
            md.lines(say(script.explanation, **result.values), where),
            Row(onward),
        ],
        "right" if foreseen else "lab",
        ignores_double_tap=True,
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
        ],
        ignores_double_tap=True,
    )


def other_lesson_card(say: Speaker, here: Lesson, lab: Lesson | None) -> Card:
    return Card(
        [
            md.lines(f"### {md.escaped(say(here.name))}", say(NO_LAB_HERE)),
            Row(Button(say(common.TAKE_QUIZ), Link.QUIZ.id(here.id), "primary")),
            Divider(),
            say(LAB_BELONGS, lesson=md.escaped(say(lab.name)) if lab else LAB_LESSON),
            Row(Button(say(OPEN_LAB), Link.LAB.id())),
        ]
    )


def _evidence(say: Speaker, result: Result) -> list[Block]:
    if result.outlook is None:
        return [
            md.lines(f"**{label[say.language]}**", _run(say, run, result))
            for label, run in result.runs
        ]
    outlook, distribution = result.outlook, result.outlook.distribution
    if result.spins is not None:
        return [spins_picture(say, outlook, result.spins)]
    # The steps on filters ask the learner to add up probabilities, so they get a table.
    table = figures(say, outlook, stage_columns(say, distribution))
    return [stages_picture(say, outlook), table if is_filtered(distribution) else None]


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
