"""The parts of a distribution that several cards show."""

from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Picture
from bot.ui.charts.bars import Cell
from bot.ui.speaker import Speaker
from bot.ui.token_rows import bar_picture, token_rows
from engine import Distribution, Outlook
from engine.sampler import Floats, Ints
from quizzes.wording import Text, number

EXPECTED = Text("Attendu", "Expected")
OBSERVED = Text("Observé", "Observed")
WITH_PENALTY = Text("pénalisé", "penalised")
ZERO_CUT = Text("0, coupé", "0, cut")
KEPT = Text(
    "Le filtre garde **{kept:token/tokens}** sur {size}, soit **{mass:%}** du total.",
    "The filter keeps **{kept:token/tokens}** of {size}, or **{mass:%}** of the total.",
)
BACKED_OFF = Text(
    "Le modèle n’a jamais vu de suite à {ending} : il se replie sur un contexte plus court.",
    "The model has seen nothing follow {ending}, so it backs off to a shorter context.",
)


def temperature_title(say: Speaker, temperature: float) -> str:
    return f"T = {number(float(f'{temperature:.3g}'), say.language)}"


def stage_columns(say: Speaker, distribution: Distribution) -> dict[str, Floats]:
    """The middle column is there only when both temperature and a filter acted."""
    columns = {say(common.BEFORE): distribution.base}
    if distribution.temperature not in (0, 1) and distribution.kept < len(distribution.tokens):
        columns[temperature_title(say, distribution.temperature)] = distribution.tempered
    return columns | {say(common.AFTER): distribution.final}


def stages_picture(say: Speaker, outlook: Outlook) -> Picture:
    columns = stage_columns(say, outlook.distribution)
    return bar_picture(say, list(columns), token_rows(say, outlook, list(columns.values()), top=5))


def kept_line(say: Speaker, distribution: Distribution) -> str:
    size = len(distribution.tokens)
    return say(KEPT, kept=distribution.kept, size=size, mass=distribution.kept_mass)


def backed_off_note(say: Speaker, outlook: Outlook) -> str | None:
    ending = outlook.prediction.ending
    return say(BACKED_OFF, ending=md.token(ending)) if ending and outlook.backed_off else None


def spins_picture(say: Speaker, outlook: Outlook, seen: Ints) -> Picture:
    spins = int(seen.sum())

    def counted(cell: Cell) -> Cell:
        return Cell(cell.share, number(cell.share * spins, say.language, 0))

    rows = [
        row._replace(
            cells=[Cell(0, "0"), Cell(0, say(ZERO_CUT))]
            if row.cut and outlook.distribution.temperature
            else list(map(counted, row.cells))
        )
        for row in token_rows(say, outlook, [outlook.distribution.final, seen / spins], top=5)
    ]
    return bar_picture(say, [say(EXPECTED), say(OBSERVED)], rows)


def logits_table(say: Speaker, outlook: Outlook) -> str:
    distribution = outlook.distribution
    columns = {"logit": distribution.candidates.logits}
    if (distribution.scores != distribution.candidates.logits).any():
        columns[say(WITH_PENALTY)] = distribution.scores
    if distribution.temperature not in (0, 1):
        columns["÷ T"] = distribution.scores / distribution.temperature
    rows = [
        [
            md.head(md.visible(outlook.spell(rank)), 7),
            *(md.head(number(it[rank], say.language, 1), 7) for it in columns.values()),
        ]
        for rank in range(min(len(distribution.tokens), 7))
    ]
    return md.table([["", *columns], *rows])
