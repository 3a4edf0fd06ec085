"""Why this token?"""

from collections.abc import Collection

from bot.cards.distribution import backed_off_note, stage_columns
from bot.cards.explore.menu import back_button
from bot.text import Speaker
from bot.text import explore as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Field, Form, Picture, Row
from bot.ui.charts.bars import bar_chart
from bot.ui.charts.wheel import Slice, wheel_chart
from bot.ui.texts import boxed, so_far
from bot.ui.token_rows import rows_alt, token_label, token_rows
from engine import Generation, Step
from quizzes.wording import number

_SLICES_DRAWN = 40
_UNREMARKABLE = 0.25


def why_card(
    say: Speaker, run_id: int, run: Generation, step: Step, picked: Collection[int]
) -> Card:
    position, total = step.position, len(run.tokens)
    drawn = position not in picked and step.probability > 0
    ends_text = position == total - 1 and run.finish_reason == "stop"
    return Card(
        [
            md.lines(
                f"### {say(text.WHY_TITLE, token=md.token(step.token))}",
                md.small(say(text.POSITION, number=position + 1, total=total)),
                md.quote(so_far(run.prompt, run.text_before(position)) + boxed(step.token)),
            ),
            _verdict(say, step) if drawn else say(text.IMPOSED),
            _picture(say, step, drawn),
            md.lines(
                *_stages(say, step, drawn, run.settings.penalised),
                md.small(backed_off_note(say, step), say(text.ENDS_TEXT) if ends_text else None),
            ),
            Row(
                Button(
                    say(text.PREVIOUS),
                    Action.WHY.id(run_id, position - 1),
                    "primary",
                    disabled=position == 0,
                ),
                Button(
                    say(text.NEXT),
                    Action.WHY.id(run_id, position + 1),
                    "primary",
                    disabled=position == total - 1,
                ),
            ),
            Row(
                Button(
                    say(text.SURPRISE),
                    Action.SURPRISE.id(run_id),
                    disabled=not run.settings.temperature,
                ),
                Button(say(text.GO_TO), Action.ASK_POSITION.id(run_id)),
            ),
            Row(
                Button(say(text.DECODE_HERE), Action.DECODE.id(run_id, position)),
                Button(say(text.SPIN_HERE), Action.SPIN.id(run_id, position, 0)),
            ),
            Row(back_button(say, run_id)),
        ]
    )


def position_form(say: Speaker, run_id: int, total: int) -> Form:
    field = Field("position", say(text.WHICH_POSITION, total=total), required=True)
    return Form(say(text.GO_TO), Action.GO_TO.id(run_id), [field])


def draw_decimals(step: Step) -> int:
    """Enough decimals to see that the draw is inside its slice."""
    start, end = step.slice
    return next((n for n in range(2, 9) if min(step.draw - start, end - step.draw) > 10**-n), 2)


def _verdict(say: Speaker, step: Step) -> str:
    if step.distribution.temperature == 0:
        return say(text.ALWAYS)
    if step.distribution.kept == 1:
        return say(text.CERTAIN)
    if step.rank == 0:
        return say(text.FAVOURITE, share=step.probability)
    if step.probability > _UNREMARKABLE:
        return say(text.RUNNER_UP, share=step.probability)
    return say(text.OUTSIDER, share=step.probability, odds=round(1 / step.probability))


def _stages(say: Speaker, step: Step, drawn: bool, penalised: bool) -> list[str]:
    distribution, rank = step.distribution, step.rank
    counts, share = distribution.candidates.counts, distribution.base[rank]
    if counts is None:
        lines = [say(text.PREDICTED, share=share)]
    else:
        context = step.prediction.context
        where = say(text.AFTER_CONTEXT, context=md.token(context)) if context else text.ANYWHERE
        seen, total = int(counts[rank]), int(counts.sum())
        lines = [say(text.COUNTED, where=where, count=seen, total=total, share=share)]
    logit, score = distribution.candidates.logits[rank], distribution.scores[rank]
    if penalised:
        lines.append(
            say(text.SPARED if score == logit else text.PENALISED, before=logit, after=score)
        )
    if distribution.temperature == 0:
        return [*lines, say(text.FROZEN)]
    tempered, mass, size = (
        distribution.tempered[rank],
        distribution.kept_mass,
        len(distribution.tokens),
    )
    lines.append(
        say(text.TEMPERED, logit=score, temperature=distribution.temperature, share=tempered)
    )
    if distribution.kept == size:
        lines.append(say(text.UNFILTERED))
    else:
        lines.append(say(text.FILTERED, kept=distribution.kept, size=size, mass=mass))
    if rank < distribution.kept < size:
        lines.append(
            say(text.RENORMALISED, before=tempered * 100, mass=mass * 100, after=step.probability)
        )
    if drawn:
        draw, start, end = (
            number(it, say.language, draw_decimals(step)) for it in (step.draw, *step.slice)
        )
        lines.append(say(text.LANDED, draw=draw, start=start, end=end))
    return lines


def _picture(say: Speaker, step: Step, drawn: bool) -> Picture:
    columns = stage_columns(say, step.distribution)
    titles = list(columns)
    rows = token_rows(say, step, list(columns.values()), top=2, marked=step.rank)
    alt = rows_alt(say, titles, rows)
    if not drawn or step.distribution.temperature == 0:
        return Picture(bar_chart(titles, rows), alt)
    draw = number(step.draw, say.language, min(draw_decimals(step), 4))
    png = wheel_chart(titles, rows, _slices(say, step), step.draw, (say(text.DRAW), draw))
    return Picture(
        png, f"{alt}. {say(text.WHEEL_ALT, draw=draw, token=token_label(say, step.token))}"
    )


def _slices(say: Speaker, step: Step) -> list[Slice]:
    """The long tail is one slice, with the chosen token drawn over it."""
    ends = step.distribution.wheel[:_SLICES_DRAWN].tolist()
    slices = [
        Slice(start, end, token_label(say, step.spell(rank)) if end - start > 0.04 else "")
        for rank, (start, end) in enumerate(zip([0, *ends], ends, strict=False))
        if rank != step.rank
    ]
    tail = [Slice(ends[-1], 1, "")] if ends[-1] < 1 else []
    return [*slices, *tail, Slice(*step.slice, token_label(say, step.token), chosen=True)]
