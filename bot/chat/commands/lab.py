"""/lab: the guided tour, then the challenges."""

from collections.abc import Sequence
from typing import TypeVar

from bot.cards.challenges import challenge_card, challenge_form
from bot.cards.settings import problem_line, refused_card
from bot.cards.tour import prediction_card, result_card, tour_done_card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.runs.recipes import Draft, Recipe
from bot.runs.typed import apply_typed
from bot.store import progress
from bot.store.progress import Item
from bot.text import common
from bot.ui.actions import Action
from bot.ui.cards import Card
from engine import load_model
from quizzes.challenges import CHALLENGES, Challenge
from quizzes.lessons import LAB_LESSON
from quizzes.tour import TOUR, TourStep

_Named = TypeVar("_Named", TourStep, Challenge)


@on(Action.LAB)
async def lab(turn: Turn) -> Reply:
    completed = await turn.app.db.read(progress.progress_of, turn.user_id)
    left = [step for step in TOUR if step.id not in completed.done("step")]
    if left:
        return prediction_card(turn.say, left[0])
    return tour_done_card(
        turn.say, completed.done("challenge"), LAB_LESSON in completed.done("lesson")
    )


COMMAND = Slash("lab", lab)


@on(Action.TOUR)
async def show_step(turn: Turn, step_id: str) -> Reply:
    return prediction_card(turn.say, _find(TOUR, step_id))


@on(Action.PREDICT)
async def predict(turn: Turn, step_id: str, predicted: int) -> Reply:
    step, model = _find(TOUR, step_id), load_model()
    within(predicted, len(step.script.predictions))
    await _earn(turn, Item("step", step.id))
    return await turn.compute(
        lambda: result_card(turn.say, step, predicted, step.experiment(model)), model
    )


@on(Action.CHALLENGE)
async def show_challenge(turn: Turn, challenge_id: str) -> Reply:
    return await _card(turn, _find(CHALLENGES, challenge_id), 0)


@on(Action.HINT)
async def hint(turn: Turn, challenge_id: str, run_id: int) -> Reply:
    return await _card(turn, _find(CHALLENGES, challenge_id), run_id, hint=True)


@on(Action.TRY, opens_form=True)
async def open_form(turn: Turn, challenge_id: str, run_id: int) -> Reply:
    challenge = _find(CHALLENGES, challenge_id)
    return challenge_form(turn.say, challenge, await _last_try(turn, challenge, run_id))


@on(Action.TRIED)
async def tried(turn: Turn, challenge_id: str) -> Reply:
    challenge, model = _find(CHALLENGES, challenge_id), load_model()
    typed = {name: turn.fields.get(name, "") for name in challenge.free}
    draft, errors = apply_typed(_start(challenge), typed, model, challenge.start)
    run_id = await runs.save(turn, draft)
    if errors:
        problems = [problem_line(turn.say, error) for error in errors]
        raise Refusal(refused_card(turn.say, problems, Action.TRY.id(challenge.id, run_id)))
    return await _card(turn, challenge, run_id)


async def _card(turn: Turn, challenge: Challenge, run_id: int, *, hint: bool = False) -> Card:
    settings, model = (await _last_try(turn, challenge, run_id)).recipe.settings, load_model()

    def build() -> tuple[bool, Card]:
        outcome = challenge.outcome(model, settings)
        card = challenge_card(turn.say, challenge, run_id, settings, outcome, hint=hint)
        return bool(challenge.met(outcome)), card

    met, card = await turn.compute(build, model)
    if met:
        await _earn(turn, Item("challenge", challenge.id))
    return card


async def _last_try(turn: Turn, challenge: Challenge, run_id: int) -> Draft:
    return await runs.load_draft(turn, run_id) if run_id else _start(challenge)


def _start(challenge: Challenge) -> Draft:
    return Draft(Recipe(challenge.prompt, challenge.start))


async def _earn(turn: Turn, item: Item) -> None:
    await turn.app.db.write(progress.earn, turn.user_id, item, turn.app.now())


def _find(among: Sequence[_Named], wanted: str) -> _Named:
    for candidate in among:
        if candidate.id == wanted:
            return candidate
    raise Refusal(common.STALE)
