"""The /temperature cards: what the settings do to one distribution."""

from collections.abc import Sequence

from bot.cards.settings import (
    SHAPING,
    heat_buttons,
    in_use,
    model_line,
    prompt_line,
    setting,
    settings_line,
    table_form,
    unknown_note,
)
from bot.runs.recipes import Table
from bot.text import Speaker
from bot.text import lab as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Block, Button, Card, Picture, Row
from bot.ui.token_rows import bar_picture, rows_table, token_rows
from engine import Distribution, Outlook, Settings
from engine.sampler import Floats
from quizzes.wording import number, percent


def temperatures_card(
    say: Speaker, run_id: int, table: Table, outlooks: Sequence[Outlook], note: str | None = None
) -> Card:
    """One context at several temperatures: the lesson's table."""
    distributions = [outlook.distribution for outlook in outlooks]
    cold, hot = distributions[0], distributions[-1]
    titles = [temperature_title(say, it.temperature) for it in distributions]
    rows = token_rows(say, outlooks[0], [it.final for it in distributions], top=4)
    lesson = say(
        text.TABLE_LESSON,
        token=md.token(outlooks[0].spell(0)),
        cold=cold.final[0],
        low=cold.temperature,
        hot=hot.final[0],
        high=hot.temperature,
    )
    return Card(
        [
            md.lines(
                f"### {say(text.TABLE_TITLE)}", lesson if cold.kept > 1 else say(text.ONLY_ONE)
            ),
            bar_picture(say, titles, rows),
            rows_table(titles, rows),
            *_footer(say, run_id, table, outlooks[0], None, note),
        ]
    )


def change_card(
    say: Speaker, run_id: int, table: Table, outlook: Outlook, note: str | None = None
) -> Card:
    """Before and after the learner's own settings."""
    distribution = outlook.distribution
    rank = min(table.focus, len(distribution.tokens) - 1)
    before, after = float(distribution.base[rank]), float(distribution.final[rank])
    moved = percent(before, say.language) != percent(after, say.language)
    title = say(
        text.CHANGE_TITLE if moved else text.NO_CHANGE_TITLE,
        token=md.token(outlook.spell(rank)),
        before=before,
        after=after,
    )
    columns = stage_columns(say, distribution)
    rows = token_rows(say, outlook, list(columns.values()), top=5)
    shaping = f"**{settings_line(say, table.settings, SHAPING)}**"
    return Card(
        [
            md.lines(f"### {title}", *explanation(say, outlook, table.settings, rank)),
            bar_picture(say, list(columns), rows),
            _logits_table(say, outlook) if table.show_logits else rows_table(list(columns), rows),
            *_footer(say, run_id, table, outlook, shaping, note),
        ]
    )


def temperature_title(say: Speaker, temperature: float) -> str:
    return f"T = {number(float(f'{temperature:.3g}'), say.language)}"


def stage_columns(say: Speaker, distribution: Distribution) -> dict[str, Floats]:
    """The middle column is there only when both temperature and a filter acted."""
    columns = {say(text.BEFORE): distribution.base}
    if distribution.temperature not in (0, 1) and distribution.kept < len(distribution.tokens):
        columns[temperature_title(say, distribution.temperature)] = distribution.tempered
    return columns | {say(text.AFTER): distribution.final}


def stages_picture(say: Speaker, outlook: Outlook) -> Picture:
    columns = stage_columns(say, outlook.distribution)
    return bar_picture(say, list(columns), token_rows(say, outlook, list(columns.values()), top=5))


def explanation(say: Speaker, outlook: Outlook, settings: Settings, rank: int) -> list[str]:
    distribution, temperature = outlook.distribution, settings.temperature
    if len(distribution.tokens) == 1:
        return [say(text.ONLY_ONE)]
    if temperature == 0:
        return [say(text.FROZEN)]
    heat = text.NEUTRAL if temperature == 1 else text.COLD if temperature < 1 else text.HOT
    lines = [say(text.PENALISED if settings.penalised else heat, temperature=temperature)]
    if distribution.kept < len(distribution.tokens):
        return [
            *lines[: temperature != 1],
            kept_line(say, distribution),
            renormalised(say, outlook, rank if rank < distribution.kept else 0),
        ]
    filtered = in_use(settings, ("top_k", "top_p", "min_p"))
    return [*lines, say(text.NOTHING_CUT)] if filtered else lines


def kept_line(say: Speaker, distribution: Distribution) -> str:
    size = len(distribution.tokens)
    return say(text.KEPT, kept=distribution.kept, size=size, mass=distribution.kept_mass)


def renormalised(say: Speaker, outlook: Outlook, rank: int) -> str:
    distribution = outlook.distribution
    return say(
        text.RENORMALISED,
        before=distribution.tempered[rank] * 100,
        mass=distribution.kept_mass * 100,
        after=distribution.final[rank],
        token=md.token(outlook.spell(rank)),
    )


def backed_off_note(say: Speaker, outlook: Outlook) -> str | None:
    ending = outlook.prediction.ending
    return say(text.BACKED_OFF, ending=md.token(ending)) if ending and outlook.backed_off else None


def _logits_table(say: Speaker, outlook: Outlook) -> str:
    distribution = outlook.distribution
    columns = {"logit": distribution.candidates.logits}
    if (distribution.scores != distribution.candidates.logits).any():
        columns[say(text.WITH_PENALTY)] = distribution.scores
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


def _footer(
    say: Speaker, run_id: int, table: Table, outlook: Outlook, shaping: str | None, note: str | None
) -> list[Block]:
    prompt, context = outlook.model.normalise(table.prompt), outlook.prediction.context
    reads = say(text.CONTEXT_READ, context=md.token(context)) if context else say(text.CONTEXT_NONE)
    return [
        md.lines(
            None if table.made_up else prompt_line(say, prompt),
            shaping,
            md.small(
                None if context is None else f"{setting(say, table.settings, 'context')} · {reads}",
                None if table.made_up else model_line(say, outlook.model),
                backed_off_note(say, outlook) or unknown_note(say, outlook.model, prompt),
                note,
            ),
        ),
        Row(*heat_buttons(say, "temperature", run_id, table.settings.temperature)),
        Row(
            None
            if table.made_up
            else Button(say(text.GENERATE), Action.GENERATE_FROM.id(run_id), "primary"),
            Button(
                say(text.EDIT), Action.EDIT.id("temperature", run_id, table_form(table)), emoji="✏️"
            ),
        ),
    ]
