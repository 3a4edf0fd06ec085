"""The /temperature chart, with new figures each time."""

import io
from dataclasses import replace
from random import Random

from matplotlib.figure import Figure
from PIL import Image

from benchmarks.timing import faster, in_turn
from bot.ui.distribution import stage_columns
from bot.ui.pictures import stages_picture
from bot.ui.speaker import Speaker
from engine import Settings, load_model, look_ahead

ROUNDS = 30
SAY = Speaker("fr")


def with_matplotlib(outlook, size):
    distribution = outlook.distribution
    columns, ranks = stage_columns(SAY, distribution), range(len(distribution.scores))
    figure = Figure(figsize=(size[0] / 100, size[1] / 100), dpi=100)
    panels = figure.subplots(len(columns), sharex=True, sharey=True, squeeze=False).ravel()
    for axes, (title, shares) in zip(panels, columns.items(), strict=True):
        axes.bar(ranks, shares, color=["C0" if it < distribution.kept else "grey" for it in ranks])
        axes.axvline(distribution.kept - 0.5, linestyle="--")
        axes.set(title=f"{title} {shares[0]:.0%}", yticks=[])
    panels[-1].set_xticks(ranks[:10], [outlook.spell(rank) for rank in ranks[:10]])
    figure.savefig(io.BytesIO(), format="png")


async def rows():
    rng, outlooks = Random(8), []
    for _ in range(ROUNDS + 1):
        settings = replace(Settings(context=1), temperature=rng.uniform(0.4, 1.9))
        outlooks.append(look_ahead(load_model(), rng.choice("aeinorstu"), settings))
    size = Image.open(io.BytesIO(stages_picture(SAY, outlooks[0]).png)).size
    times = in_turn(
        lambda n: stages_picture(SAY, outlooks[n]),
        lambda n: with_matplotlib(outlooks[n], size),
        ROUNDS,
    )
    yield faster("A chart never drawn before", times, "matplotlib", 8)
