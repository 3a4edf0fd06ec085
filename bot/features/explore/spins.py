"""A thousand draws from one wheel."""

from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import lab
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Button, Card, Row
from bot.ui.distribution import spins_picture
from bot.ui.speaker import Speaker
from bot.ui.texts import so_far
from engine import Generation, Step
from engine.analysis import spin
from engine.sampler import Ints
from quizzes.wording import Text

SPINS = 1000

SPIN_TITLE = Text(
    "{token} sort {seen} fois sur {spins}", "{token} comes up {seen} times in {spins}"
)
SPIN_LESSON = Text(
    "Avec une part de {share:%}, on en attendait {expected:.0}. "
    "Le hasard suit la roue, en moyenne.",
    "Its {share:%} slice led us to expect {expected:.0}. Chance follows the wheel on average.",
)
NEVER_CUT = Text("Les tokens coupés ne sortent jamais.", "Cut tokens never come up.")
SPIN_AGAIN = Text("Relancer", "Spin again")

ENTRY = lab.MenuEntry(
    "🎡",
    Text("Lancer 1 000 fois", "Spin 1,000 times"),
    Text("Le hasard suit-il la roue ?", "Does chance follow the wheel?"),
    lambda run_id: Action.SPIN.id(run_id, 0, 0),
)


@on(Action.SPIN)
async def spin_many(turn: Turn, run_id: int, position: int, round_: int) -> Reply:
    stored, model = await lab.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        run = stored.replay(model)
        step = run.step(position)
        seen = spin(step.distribution, run.seed + abs(round_), SPINS)
        return spins_card(turn.say, run_id, run, step, seen, round_)

    return await turn.compute(build, model)


def spins_card(
    say: Speaker, run_id: int, run: Generation, step: Step, seen: Ints, turn: int
) -> Card:
    distribution, spins = step.distribution, int(seen.sum())
    share = distribution.final[0]
    title = say(SPIN_TITLE, token=md.token(step.spell(0)), seen=int(seen[0]), spins=spins)
    again = Action.SPIN.id(run_id, step.position, turn + 1)
    return Card(
        [
            md.lines(
                f"### {title}", md.quote(so_far(run.prompt, run.text_before(step.position)) + "▌")
            ),
            md.lines(
                say(SPIN_LESSON, share=share, expected=share * spins),
                say(NEVER_CUT) if distribution.kept < len(seen) else None,
            )
            if distribution.temperature
            else say(common.NOTHING_DRAWN),
            spins_picture(say, step, seen),
            Row(Button(say(SPIN_AGAIN), again, "primary", "🎡"), lab.back_button(say, run_id)),
        ]
    )
