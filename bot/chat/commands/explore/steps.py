"""Looking at one position of a run: why this token, and a thousand draws."""

from bot.cards.explore.spins import spins_card
from bot.cards.explore.why import position_form, why_card
from bot.chat import runs
from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.text import explore as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Card
from engine.analysis import most_surprising, spin
from engine.parsing import read_number

SPINS = 1000


@on(Action.WHY)
async def why(turn: Turn, run_id: int, position: int) -> Card:
    stored, model = await runs.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        run = stored.replay(model)
        return why_card(turn.say, run_id, run, run.step(position), stored.picked)

    return await turn.compute(build, model)


@on(Action.SURPRISE)
async def surprise(turn: Turn, run_id: int) -> Reply:
    stored, model = await runs.load_text(turn, run_id)

    def build() -> Card:
        run = stored.replay(model)
        return why_card(
            turn.say, run_id, run, run.step(most_surprising(run, stored.picked)), stored.picked
        )

    return await turn.compute(build, model)


@on(Action.ASK_POSITION, opens_form=True)
async def ask_position(turn: Turn, run_id: int) -> Reply:
    stored, _ = await runs.load_text(turn, run_id)
    return position_form(turn.say, run_id, len(stored.tokens))


@on(Action.GO_TO)
async def go_to(turn: Turn, run_id: int) -> Reply:
    stored, _ = await runs.load_text(turn, run_id)
    typed, total = turn.fields.get("position", ""), len(stored.tokens)
    number = read_number(typed)
    if number is None or number.percent or number.value not in range(1, total + 1):
        raise Refusal(text.NO_SUCH_POSITION, given=md.typed(typed), total=total)
    return await why(turn, run_id, int(number.value) - 1)


@on(Action.SPIN)
async def spin_many(turn: Turn, run_id: int, position: int, round_: int) -> Reply:
    stored, model = await runs.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        run = stored.replay(model)
        step = run.step(position)
        seen = spin(step.distribution, run.seed + abs(round_), SPINS)
        return spins_card(turn.say, run_id, run, step, seen, round_)

    return await turn.compute(build, model)
