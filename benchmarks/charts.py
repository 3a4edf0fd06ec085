"""The /temperature chart, with new figures each time."""

import io
from dataclasses import replace
from random import Random

from matplotlib.figure import Figure

from benchmarks.timing import faster, in_turn
from bot.ui.charts.bars import bar_chart, bars_height
from bot.ui.charts.canvas import WIDTH
from bot.ui.distribution import stage_columns
from bot.ui.speaker import Speaker
from bot.ui.token_rows import token_rows
from engine import Settings, load_model, look_ahead

ROUNDS = 30


def with_matplotlib(titles, rows):
    figure = Figure(figsize=(WIDTH / 100, bars_height(rows) / 100), dpi=100)
    columns = figure.subplots(1, len(titles), sharex=True, sharey=True)
    for column, (axes, title) in enumerate(zip(columns, titles, strict=True)):
        cells = [row.cells[column] for row in rows]
        colours = ["grey" if row.cut else "C0" for row in rows]
        bars = axes.barh(range(len(rows)), [cell.share for cell in cells], color=colours)
        axes.bar_label(bars, [cell.text for cell in cells])
        axes.set(
            title=title, xticks=[], yticks=range(len(rows)), yticklabels=[it.label for it in rows]
        )
    figure.savefig(io.BytesIO(), format="png")


async def rows():
    rng, say, charts = Random(8), Speaker("fr"), []
    for _ in range(ROUNDS + 1):
        settings = replace(Settings(context=1), temperature=rng.uniform(0.4, 1.9))
        outlook = look_ahead(load_model(), rng.choice("aeinorstu"), settings)
        columns = stage_columns(say, outlook.distribution)
        charts.append((list(columns), token_rows(say, outlook, list(columns.values()), top=5)))
    times = in_turn(lambda n: bar_chart(*charts[n]), lambda n: with_matplotlib(*charts[n]), ROUNDS)
    yield faster("A chart never drawn before", times, "matplotlib", 8)
