"""The /temperature cards: what the settings do to one distribution."""

from collections.abc import Sequence

from bot.features.lab import wording as text
from bot.features.lab.actions import Action
from bot.features.lab.forms import heat_buttons, table_form
from bot.runs.recipes import Table
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Menu, Option, Row
from bot.ui.distribution import (
    backed_off_note,
    kept_line,
    logits_table,
    stage_columns,
    temperature_title,
)
from bot.ui.settings import (
    SHAPING,
    in_use,
    model_line,
    prompt_line,
    setting,
    settings_line,
    unknown_note,
)
from bot.ui.speaker import Speaker
from bot.ui.token_rows import bar_picture, rows_table, token_rows
from engine import Outlook, Settings
from engine.settings import acting_on
from quizzes.wording import Text, percent

GENERATE = Text("Générer un texte", "Generate a text")
OTHER_PROMPT = Text("Un autre prompt enregistré…", "Another recorded prompt…")
TABLE_TITLE = Text("Le prochain token, selon T", "The next token, as T changes")
TABLE_LESSON = Text(
    "Le favori {token} a **{cold:%}** de chances à T = {low}, et **{hot:%}** à T = {high}. "
    "Le classement, lui, ne change pas.",
    "The favourite {token} has a **{cold:%}** chance at T = {low}, and **{hot:%}** at "
    "T = {high}. The ranking does not change.",
)
CHANGE_TITLE = Text(
    "{token} passe de {before:%} à {after:%}", "{token} goes from {before:%} to {after:%}"
)
NO_CHANGE_TITLE = Text("{token} reste à {after:%}", "{token} stays at {after:%}")
COLD = Text(
    "T = {temperature} creuse les écarts, au profit du favori.",
    "T = {temperature} widens the gaps, in the favourite’s favour.",
)
HOT = Text(
    "T = {temperature} réduit les écarts, au profit des tokens rares.",
    "T = {temperature} narrows the gaps, in favour of rare tokens.",
)
NEUTRAL = Text(
    "T = 1 laisse les probabilités du modèle telles quelles.",
    "T = 1 leaves the model’s probabilities as they are.",
)
PENALISED = Text(
    "Les pénalités changent le logit des tokens déjà générés.",
    "The penalties change the logit of tokens already generated.",
)
ONLY_ONE = Text(
    "Le modèle ne connaît qu’une suite ici : aucun réglage n’y change rien.",
    "The model knows only one continuation here, so no setting changes anything.",
)
RENORMALISED = Text(
    "On renormalise : {before:.1} % ÷ {mass:.1} % ≈ {after:%} pour {token}.",
    "Renormalising gives {before:.1}% ÷ {mass:.1}% ≈ {after:%} for {token}.",
)
NOTHING_CUT = Text("Le filtre ne coupe aucun token ici.", "The filter cuts no token here.")
CONTEXT_READ = Text("le modèle lit {context}", "the model reads {context}")
CONTEXT_NONE = Text("le modèle ne lit aucun contexte", "the model reads no context")


def temperatures_card(
    say: Speaker, run_id: int, table: Table, outlooks: Sequence[Outlook], note: str | None = None
) -> Card:
    """One context at several temperatures: the lesson's table."""
    distributions = [outlook.distribution for outlook in outlooks]
    cold, hot = distributions[0], distributions[-1]
    titles = [temperature_title(say, it.temperature) for it in distributions]
    rows = token_rows(say, outlooks[0], [it.final for it in distributions], top=4)
    lesson = say(
        TABLE_LESSON,
        token=md.token(outlooks[0].spell(0)),
        cold=cold.final[0],
        low=cold.temperature,
        hot=hot.final[0],
        high=hot.temperature,
    )
    return Card(
        [
            md.lines(f"### {say(TABLE_TITLE)}", lesson if cold.kept > 1 else say(ONLY_ONE)),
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
        CHANGE_TITLE if moved else NO_CHANGE_TITLE,
        token=md.token(outlook.spell(rank)),
        before=before,
        after=after,
    )
    columns = stage_columns(say, distribution)
    rows = token_rows(say, outlook, list(columns.values()), top=5)
    shaping = f"**{settings_line(say, table.settings, SHAPING)}**"
    return Card(
        [
            md.lines(f"### {title}", *_explanation(say, outlook, table.settings, rank)),
            bar_picture(say, list(columns), rows),
            logits_table(say, outlook) if table.show_logits else rows_table(list(columns), rows),
            *_footer(say, run_id, table, outlook, shaping, note),
        ]
    )


def _explanation(say: Speaker, outlook: Outlook, settings: Settings, rank: int) -> list[str]:
    distribution, temperature = outlook.distribution, settings.temperature
    if len(distribution.tokens) == 1:
        return [say(ONLY_ONE)]
    if temperature == 0:
        return [say(common.NOTHING_DRAWN)]
    heat = NEUTRAL if temperature == 1 else COLD if temperature < 1 else HOT
    lines = [say(PENALISED if settings.penalised else heat, temperature=temperature)]
    if distribution.kept < len(distribution.tokens):
        return [
            *(lines if temperature != 1 else []),
            kept_line(say, distribution),
            renormalised(say, outlook, rank if rank < distribution.kept else 0),
        ]
    filtered = in_use(settings, acting_on("filter"))
    return [*lines, say(NOTHING_CUT)] if filtered else lines


def renormalised(say: Speaker, outlook: Outlook, rank: int) -> str:
    distribution = outlook.distribution
    return say(
        RENORMALISED,
        before=distribution.tempered[rank] * 100,
        mass=distribution.kept_mass * 100,
        after=distribution.final[rank],
        token=md.token(outlook.spell(rank)),
    )


def _footer(
    say: Speaker, run_id: int, table: Table, outlook: Outlook, shaping: str | None, note: str | None
) -> list[Block]:
    prompt, context = outlook.model.normalise(table.prompt), outlook.prediction.context
    reads = say(CONTEXT_READ, context=md.token(context)) if context else say(CONTEXT_NONE)
    recorded = [
        Option(it, Action.OTHER_PROMPT.id(run_id, place, int(shaping is None)))
        for place, it in enumerate(outlook.model.capabilities.only_prompts)
    ]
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
            if table.made_up or recorded
            else Button(say(GENERATE), Action.GENERATE_FROM.id(run_id), "primary"),
            Button(
                say(text.EDIT), Action.EDIT.id("temperature", run_id, table_form(table)), emoji="✏️"
            ),
        ),
        Menu(say(OTHER_PROMPT), Link.MENU.id("prompts"), recorded) if recorded else None,
    ]
