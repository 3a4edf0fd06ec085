"""The parts of a distribution that several cards show."""

from decimal import Decimal

import numpy as np

from bot.runs.wording import WORDING
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Picture
from bot.ui.charts.bars import Cell
from bot.ui.speaker import Speaker
from bot.ui.token_rows import TABLE_ROWS, bar_picture, narrow_table, token_rows
from engine import Distribution, Outlook
from engine.distribution import Floats, Ints
from quizzes.wording import Text, number, rounded

_LOGIT_ROWS = 7

EXPECTED = Text("Attendu", "Expected")
OBSERVED = Text("Observé", "Observed")
WITH_PENALTY = Text("pénalisé", "penalised")
ZERO_CUT = Text("0, coupé", "0, cut")
KEPT = Text(
    "{name} garde **{kept:token/tokens}** sur {size}. Leur probabilité cumulée est de "
    "**{share:%}**{rounding}.",
    "{name} keeps **{kept:token/tokens}** of {size}. Their probabilities add up to "
    "**{share:%}**{rounding}.",
)
ROUNDING = Text(" (en additionnant avant d’arrondir)", " (adding before rounding)")
KEPT_ONE = Text(
    "{name} garde **1 token** sur {size}. Sa probabilité est de **{share:%}**.",
    "{name} keeps **1 token** of {size}. Its probability is **{share:%}**.",
)
KEPT_NEXT = Text(
    "{name} agit ensuite sur ces {size}, renormalisés à 100 % : il en garde **{kept}**, "
    "pour un cumul de **{share:%}**.",
    "{name} then works on those {size}, renormalised to 100%: it keeps **{kept}**, "
    "for a total of **{share:%}**.",
)
KEPT_IN_ALL = Text("Il reste {mass:%} du total de départ.", "That leaves {mass:%} of the whole.")
ALL_KEPT = Text("Aucun token n’est coupé.", "No token is cut.")
CANDIDATES = Text(
    "Dans le corpus, {context} n’est suivi que de {size} des {vocabulary} tokens du vocabulaire.",
    "In the corpus, {context} is followed by only {size} of the vocabulary’s {vocabulary} tokens.",
)
BACKED_OFF = Text(
    "Le modèle n’a jamais vu de suite à {ending} : il se replie sur un contexte plus court.",
    "The model has seen nothing follow {ending}, so it backs off to a shorter context.",
)


def temperature_title(say: Speaker, temperature: float) -> str:
    return f"T = {number(float(f'{temperature:.3g}'), say.language)}"


def stage_columns(say: Speaker, distribution: Distribution) -> dict[str, Floats]:
    """The probabilities before and after the settings, leaving out a stage that changes nothing."""
    columns = {say(common.BEFORE): distribution.base}
    reshaped = not np.allclose(distribution.base, distribution.tempered, rtol=1e-9, atol=0)
    if not reshaped and distribution.kept == len(distribution.scores):
        return {say(common.CHANCES): distribution.base}
    if reshaped and is_filtered(distribution):
        heat = distribution.temperature
        title = say(WITH_PENALTY) if heat == 1 else temperature_title(say, heat)
        columns[title] = distribution.tempered
    return columns | {say(common.AFTER): distribution.final}


def before_and_after(say: Speaker, distribution: Distribution) -> dict[str, Floats]:
    """The first and last of `stage_columns`: a single column if the settings change nothing."""
    stages = list(stage_columns(say, distribution).items())
    return dict([stages[0], stages[-1]])


def is_filtered(distribution: Distribution) -> bool:
    return distribution.temperature > 0 and distribution.kept < len(distribution.scores)


def kept_line(say: Speaker, distribution: Distribution) -> str:
    """A sentence for each filter that cuts tokens, saying how many it keeps of those left."""
    sentences: list[str] = []
    size, running = len(distribution.scores), distribution.running
    for name, kept in distribution.kept_after.items():
        if kept < size:
            share = running[kept - 1] / running[size - 1]
            values = {"kept": kept, "size": size, "share": share, "name": WORDING[name].label}
            first = KEPT_ONE if kept == 1 else KEPT
            rounding = "" if _rows_add_up(distribution, kept) else ROUNDING
            sentences.append(say(KEPT_NEXT if sentences else first, rounding=rounding, **values))
            size = kept
    if len(sentences) > 1:
        sentences.append(say(KEPT_IN_ALL, mass=distribution.kept_mass))
    return "\n".join(sentences) or say(ALL_KEPT)


def _rows_add_up(distribution: Distribution, kept: int) -> bool:
    """Whether the kept tokens' rounded percentages add up to their rounded total."""
    points = 100 * distribution.tempered[:kept]
    rows = [*points[:TABLE_ROWS], points[TABLE_ROWS:].sum()]
    return sum(map(rounded, rows)) == rounded(points.sum())


def candidates_note(say: Speaker, outlook: Outlook) -> str | None:
    """A note on why a count model has fewer candidates than its vocabulary has tokens."""
    size, vocabulary = len(outlook.distribution.scores), len(outlook.model.pieces)
    context = outlook.prediction.context
    if not context or size == vocabulary:
        return None
    return say(CANDIDATES, size=size, vocabulary=vocabulary, context=md.token(context))


def backed_off_note(say: Speaker, outlook: Outlook) -> str | None:
    ending = outlook.prediction.ending
    return say(BACKED_OFF, ending=md.token(ending)) if ending and outlook.backed_off else None


def spins_picture(say: Speaker, outlook: Outlook, seen: Ints, marked: int | None = None) -> Picture:
    spins = int(seen.sum())

    def counted(cell: Cell) -> Cell:
        return Cell(cell.share, number(cell.share * spins, say.language, 0))

    rows = [
        row._replace(
            cells=[Cell(0, "0"), Cell(0, say(ZERO_CUT))]
            if row.cut and outlook.distribution.temperature
            else list(map(counted, row.cells))
        )
        for row in token_rows(say, outlook, [outlook.distribution.final, seen / spins], 5, marked)
    ]
    return bar_picture(say, [say(EXPECTED), say(OBSERVED)], rows)


def logit_columns(
    say: Speaker, distribution: Distribution, rows: int, decimals: int = 2
) -> dict[str, list[str]]:
    """The first logits, their penalised values and their division by T, by column title.

    The logit is rounded before it is divided, so that a reader who checks gets the figure shown.
    """
    logits, scores = (
        [rounded(it, decimals) for it in column[:rows]]
        for column in (distribution.candidates.logits, distribution.scores)
    )
    columns = {"logit": logits}
    if scores != logits:
        columns[say(WITH_PENALTY)] = scores
    if distribution.temperature not in (0, 1):
        columns["÷ T"] = [it / Decimal(repr(distribution.temperature)) for it in scores]
    return {
        title: [_logit_text(say, it, decimals) for it in column]
        for title, column in columns.items()
    }


def _logit_text(say: Speaker, value: Decimal, decimals: int) -> str:
    """A tiny temperature gives figures too long for a column, which become powers of ten."""
    if abs(value) < 10_000:
        return number(float(value), say.language, decimals)
    return f"{value:.0e}".replace("+", "").replace("-", "−")


def logits_table(say: Speaker, outlook: Outlook) -> str:
    distribution = outlook.distribution
    logits = [*distribution.candidates.logits[:_LOGIT_ROWS], *distribution.scores[:_LOGIT_ROWS]]
    decimals = 1 if all(rounded(it, 1) == rounded(it, 2) for it in logits) else 2
    columns = logit_columns(say, distribution, _LOGIT_ROWS, decimals)
    rows = [
        [md.head(md.visible(outlook.spell(rank)), 7), *cells]
        for rank, cells in enumerate(zip(*columns.values(), strict=True))
    ]
    return narrow_table([["", *columns], *rows])
