"""The two ways to fail: looping when cold, inventing when hot."""

from collections.abc import Sequence

from bot.cards.explore.menu import back_button
from bot.text import Speaker
from bot.text import explore as text
from bot.ui import markdown as md
from bot.ui.cards import Card, Picture, Row
from bot.ui.charts.curves import Curve, curve_chart
from bot.ui.texts import marked
from engine import Generation
from engine.analysis import FaultRates, Loop, Span, find_loop, invented_words
from quizzes.wording import number, percent

_EACH_TEXT = 200


def faults_card(
    say: Speaker,
    run_id: int,
    run: Generation,
    greedy: Generation,
    rates: Sequence[FaultRates],
    method: str,
) -> Card:
    invented = [span for span, _ in invented_words(run)]
    cold, hot = rates[0], rates[-1]
    summary = say(text.RATES, r0=cold.repeated, r2=hot.repeated, i0=cold.invented, i2=hot.invented)
    return Card(
        [
            md.lines(f"### {say(text.FAULTS_TITLE)}", _loop_lines(say, run, greedy)),
            md.lines(
                say(text.INVENTED, count=len(invented)),
                marked(run, invented, _EACH_TEXT),
                md.small(say(text.ABSENT_WORDS)),
            )
            if invented
            else say(text.NONE_INVENTED),
            Picture(_chart(say, rates), summary),
            md.lines(say(text.FILTER_WINS) if cold[1:] == hot[1:] else summary, md.small(method)),
            Row(back_button(say, run_id)),
        ]
    )


def loop_marks(loop: Loop) -> list[Span]:
    """Every other turn, so that each one can be told from the next."""
    starts = range(loop.start, loop.end, 2 * loop.period)
    return [Span(start, min(start + loop.period, loop.end)) for start in starts]


def _loop_lines(say: Speaker, run: Generation, greedy: Generation) -> str:
    for message, looping in ((text.LOOPS, run), (text.GREEDY_LOOPS, greedy)):
        if loop := find_loop(looping.text):
            passage = md.typed(looping.text[loop.start :][: loop.period].strip() or " ", 40)
            shown = marked(looping, loop_marks(loop), _EACH_TEXT)
            return md.lines(say(message, passage=passage, turns=loop.turns), shown)
    return say(text.NO_LOOP)


def _chart(say: Speaker, rates: Sequence[FaultRates]) -> bytes:
    curves = (
        Curve(say(text.REPEATED_CURVE), [(it.temperature, it.repeated) for it in rates]),
        Curve(say(text.INVENTED_CURVE), [(it.temperature, it.invented) for it in rates]),
    )
    ticks = {0: "T = 0"} | {it: number(it, say.language) for it in (0.5, 1.0, 1.5, 2.0)}
    return curve_chart(curves, ticks, lambda share: percent(share, say.language))
