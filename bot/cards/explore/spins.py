"""A thousand draws from one wheel."""

from bot.cards.explore.menu import back_button
from bot.text import Speaker
from bot.text import explore as text
from bot.text import lab as lab_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Picture, Row
from bot.ui.charts.bars import Cell
from bot.ui.texts import so_far
from bot.ui.token_rows import bar_picture, token_rows
from engine import Generation, Outlook, Step
from engine.sampler import Ints
from quizzes.wording import number


def spins_card(
    say: Speaker, run_id: int, run: Generation, step: Step, seen: Ints, turn: int
) -> Card:
    distribution, spins = step.distribution, int(seen.sum())
    share = distribution.final[0]
    title = say(text.SPIN_TITLE, token=md.token(step.spell(0)), seen=int(seen[0]), spins=spins)
    again = Action.SPIN.id(run_id, step.position, turn + 1)
    return Card(
        [
            md.lines(
                f"### {title}", md.quote(so_far(run.prompt, run.text_before(step.position)) + "▌")
            ),
            md.lines(
                say(text.SPIN_LESSON, share=share, expected=share * spins),
                say(text.NEVER_CUT) if distribution.kept < len(seen) else None,
            )
            if distribution.temperature
            else say(lab_text.FROZEN),
            spins_picture(say, step, seen),
            Row(Button(say(text.SPIN_AGAIN), again, "primary", "🎡"), back_button(say, run_id)),
        ]
    )


def spins_picture(say: Speaker, outlook: Outlook, seen: Ints) -> Picture:
    spins = int(seen.sum())

    def counted(cell: Cell) -> Cell:
        return Cell(cell.share, number(cell.share * spins, say.language, 0))

    rows = [
        row._replace(
            cells=[Cell(0, "0"), Cell(0, say(text.ZERO_CUT))]
            if row.cut and outlook.distribution.temperature
            else list(map(counted, row.cells))
        )
        for row in token_rows(say, outlook, [outlook.distribution.final, seen / spins], top=5)
    ]
    return bar_picture(say, [say(text.EXPECTED), say(text.OBSERVED)], rows)
