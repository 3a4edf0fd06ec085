"""The parts of a distribution that several cards show."""

import math

import numpy as np

from bot.runs.wording import WORDING
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Picture
from bot.ui.charts.bars import Cell
from bot.ui.speaker import Speaker
from bot.ui.token_rows import bar_picture, narrow_table, token_rows
from engine import Distribution, Outlook
from engine.sampler import Floats, Ints
from quizzes.wording import Text, number, percent

EXPECTED = Text("Attendu", "Expected")
OBSERVED = Text("Observé", "Observed")
WITH_PENALTY = Text("pénalisé", "penalised")
ZERO_CUT = Text("0, coupé", "0, cut")
KEPT = Text(
    "{name} garde **{kept:token/tokens}** sur {size}. Leur probabilité cumulée est de "
    "**{share:%}**.",
    "{name} keeps **{kept:token/tokens}** of {size}. Their probabilities add up to **{share:%}**.",
)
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
POINTS = Text("{points} %", "{points}%")
DIVISION = Text.same("{before} ÷ {mass} ≈ {after}")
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
    """The first stage and the last, which are one if the settings change nothing."""
    stages = list(stage_columns(say, distribution).items())
    return dict([stages[0], stages[-1]])


def is_filtered(distribution: Distribution) -> bool:
    return distribution.temperature > 0 and distribution.kept < len(distribution.scores)


def kept_line(say: Speaker, distribution: Distribution) -> str:
    """What each filter keeps of what the one before it left."""
    sentences: list[str] = []
    size, running = len(distribution.scores), distribution.running
    for name, kept in distribution.kept_after.items():
        if kept < size:
            share = running[kept - 1] / running[size - 1]
            values = {"kept": kept, "size": size, "share": share, "name": WORDING[name].label}
            first = KEPT_ONE if kept == 1 else KEPT
            sentences.append(say(KEPT_NEXT if sentences else first, **values))
            size = kept
    if len(sentences) > 1:
        sentences.append(say(KEPT_IN_ALL, mass=distribution.kept_mass))
    return "\n".join(sentences) or say(ALL_KEPT)


def fine_percent(say: Speaker, share: float, decimals: int = 1) -> str:
    """A share with at least two significant digits, for a sum that one can check."""
    points = 100 * share
    needed = 1 - math.floor(math.log10(points)) if points else 0
    return say(POINTS, points=number(points, say.language, min(max(decimals, needed), 8)))


def renormalisation(say: Speaker, distribution: Distribution, rank: int) -> str:
    """The division. Its result has two digits, which is all that the rounded terms support."""
    share = distribution.final[rank]
    return say(
        DIVISION,
        before=fine_percent(say, distribution.tempered[rank]),
        mass=fine_percent(say, distribution.kept_mass),
        after=fine_percent(say, share) if share < 0.1 else percent(share, say.language),
    )


def candidates_note(say: Speaker, outlook: Outlook) -> str | None:
    """Why a count model weighs fewer tokens than its vocabulary has."""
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
    return narrow_table([["", *columns], *rows])
