"""The guided tour's cards."""

from collections.abc import Collection

from bot.cards.distribution import stages_picture
from bot.cards.explore.faults import loop_marks
from bot.cards.explore.spins import spins_picture
from bot.text import Speaker
from bot.text import explore as explore_text
from bot.text import quiz as quiz_text
from bot.text import tour as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.texts import marked, output, quoted
from engine import Generation
from engine.analysis import enters_a_loop, find_loop, invented_words
from quizzes.challenges import CHALLENGES
from quizzes.lessons import LAB_LESSON
from quizzes.tour import TOUR, Result, TourStep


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
            md.small(say(text.PREDICT) if step is TOUR[0] else None),
        ]
    )


def result_card(say: Speaker, step: TourStep, predicted: int, result: Result) -> Card:
    script, foreseen = step.script, predicted == result.right
    answer = say(script.predictions[result.right])
    title = say(text.FORESEEN if foreseen else text.SURPRISE, answer=md.uncapitalised(answer))
    following = TOUR[TOUR.index(step) + 1 :]
    onward = (
        Button(say(text.NEXT), Action.TOUR.id(following[0].id), "primary")
        if following
        else Button(say(text.END), Action.LAB.id(), "primary")
    )
    mine = None if foreseen else say(text.YOU_PREDICTED, answer=say(script.predictions[predicted]))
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
            md.lines(say(text.DONE), None if validated else say(text.QUIZ_IS_LEFT)),
            Row(
                Button(say(quiz_text.TAKE_QUIZ), Action.QUIZ.id(LAB_LESSON), "primary")
                if not validated
                else None,
                Button(say(text.AGAIN), Action.TOUR.id(TOUR[0].id)),
            ),
            Divider(),
            say(text.CHALLENGES_DONE, done=done, total=len(CHALLENGES)),
            Menu(say(text.PICK_CHALLENGE), Action.MENU.id("challenges"), options),
        ]
    )


def with_faults(say: Speaker, run: Generation, legend: bool = True) -> str:
    """The text with its loop marked or, if it has none, its invented words."""
    loop = find_loop(run.text)
    if loop is None and enters_a_loop(run):
        return md.lines(marked(run, []), md.small(say(explore_text.LOOP_BEGUN)))
    spans = loop_marks(loop) if loop else [span for span, _ in invented_words(run)]
    key = explore_text.LOOP_MARKED if loop else explore_text.ABSENT_WORDS
    return md.lines(marked(run, spans), md.small(say(key) if spans and legend else None))


def _where(say: Speaker, step: TourStep) -> str:
    number, section = TOUR.index(step) + 1, f"{step.section:02}"
    return md.small(say(text.WHERE, number=number, total=len(TOUR), section=section))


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
                text.STEP_LINE,
                context=md.token(step.prediction.context or ""),
                token=md.token(step.token),
            )
            for step in run.steps
        ]
        return md.lines(*steps, quoted(say, run.prompt, run.text, len(run.text)))
    if result.marks == "invented" or (result.marks == "loop" and find_loop(run.text)):
        return with_faults(say, run, legend=result.marks == "loop" or run is result.runs[0][1])
    return output(say, run)
