"""The view that draws a thousand times from one distribution."""

from bot.chat.clicks import on, within
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.features.explore.token_parts import back_to_token
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Block, Button, Card, Row
from bot.ui.distribution import spins_picture
from bot.ui.speaker import Speaker
from bot.ui.texts import so_far
from engine import Generation, Step
from engine.analysis import spin
from engine.distribution import Ints
from quizzes.percentages import checkable_percents
from quizzes.wording import Text, rounded

SPINS = 1000

SPIN_TITLE = Text(
    "{token} sort {seen} fois sur {spins}", "{token} comes up {seen:time/times} in {spins}"
)
SPIN_LESSON = Text(
    "Avec une part de {share}, on en attendait {expected:.0}. Le hasard suit la roue, en moyenne.",
    "Its {share} slice led us to expect {expected:.0}. Chance follows the wheel on average.",
)
NEVER_CUT = Text("Les tokens coupés ne sortent jamais.", "Cut tokens never come up.")
SPIN_AGAIN = Text("Relancer", "Spin again")

ENTRY = playground.MenuEntry(
    "🎡",
    Text("Lancer 1 000 fois", "Spin 1,000 times"),
    Text("Le hasard suit-il la roue ?", "Does chance follow the wheel?"),
    lambda run_id: Action.SPIN.id(run_id, 0, 0),
)


@on(Action.SPIN)
async def spin_for_favourite(turn: Turn, run_id: int, position: int, round_: int) -> Card:
    return await _spin(turn, Action.SPIN, run_id, position, round_)


@on(Action.SPIN_TOKEN)
async def spin_for_token(turn: Turn, run_id: int, position: int, round_: int) -> Card:
    return await _spin(turn, Action.SPIN_TOKEN, run_id, position, round_)


async def _spin(turn: Turn, action: Action, run_id: int, position: int, round_: int) -> Card:
    stored, model = await playground.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        say, run = turn.say, stored.generate(model)
        step, for_token = run.step(position), action == Action.SPIN_TOKEN
        seen = spin(step.distribution, run.seed + abs(round_), SPINS)
        again = Button(say(SPIN_AGAIN), action.id(run_id, position, round_ + 1), "primary", "🎡")
        back = (
            back_to_token(say, run_id, step) if for_token else playground.back_button(say, run_id)
        )
        return Card(
            [
                *_result(say, run, step, seen, step.rank if for_token else 0),
                Row(again, back),
                Row(playground.show_button(say, action.id(run_id, position, round_))),
            ]
        )

    return await turn.compute(build, model, heavy=stored.is_heavy())


def _result(say: Speaker, run: Generation, step: Step, seen: Ints, rank: int) -> list[Block]:
    distribution = step.distribution
    share = float(distribution.final[rank])
    [shown] = checkable_percents([share], lambda it: rounded(it * SPINS))
    title = say(SPIN_TITLE, token=md.token(step.spell(rank)), seen=int(seen[rank]), spins=SPINS)
    lesson = md.lines(
        say(SPIN_LESSON, share=shown, expected=share * SPINS),
        say(NEVER_CUT) if distribution.kept < len(seen) else None,
    )
    return [
        md.lines(
            f"### {title}", md.quote(so_far(run.prompt, run.text_before(step.position)) + "▌")
        ),
        lesson if distribution.temperature else say(common.NOTHING_DRAWN),
        spins_picture(say, step, seen, rank),
    ]
