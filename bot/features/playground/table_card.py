"""The /temperature cards: what the settings do to one distribution."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.playground import wording as text
from bot.features.playground.actions import Action
from bot.features.playground.channel_copy import show_button
from bot.features.playground.forms import (
    OTHER_CONTEXT,
    context_button,
    heat_buttons,
    more_buttons,
    table_forms,
)
from bot.features.playground.text_card import whole_texts
from bot.runs.recipes import Table
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Menu, Option, Row
from bot.ui.distribution import (
    backed_off_note,
    before_and_after,
    candidates_note,
    kept_line,
    logits_table,
    temperature_title,
)
from bot.ui.pictures import blocks_note, distribution_picture, stages_picture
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
from bot.ui.token_rows import figures
from engine import Distribution, Model, Outlook, Settings, look_ahead
from engine.settings import DEFAULTS, TABLE_PROMPT, TABLE_SETTINGS, TABLE_TEMPERATURES, acting_on
from quizzes.percentages import renormalisation
from quizzes.wording import Text, percent

GENERATE = Text("Générer", "Generate")
OTHER_PROMPT = Text("Un autre prompt…", "Another prompt…")
TABLE_TITLE = Text("Le prochain token, selon T", "The next token, as T changes")
TABLE_LESSON = Text(
    "À froid, le favori s’envole. À chaud, les tokens rares remontent. "
    "Le classement, lui, ne change pas.",
    "Cold, the favourite soars. Hot, the rare tokens rise. The ranking does not change.",
)
ALL_TIED = Text(
    "Ces tokens sont tous à égalité : T n’y change rien.",
    "These tokens are all tied, so T changes nothing.",
)
THREE_TEMPERATURES = Text("Revoir le tableau", "Back to the table")
CHANGE_TITLE = Text(
    "{token} passe de {before:%} à {after:%}", "{token} goes from {before:%} to {after:%}"
)
NO_CHANGE_TITLE = Text("{token} reste à {after:%}", "{token} stays at {after:%}")
COLD = Text(
    "T = {temperature} creuse les écarts, au profit du favori.",
    "T = {temperature} widens the gaps, which helps the favourite.",
)
HOT = Text(
    "T = {temperature} réduit les écarts, au profit des tokens rares.",
    "T = {temperature} narrows the gaps, which helps rare tokens.",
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
RENORMALISED = Text("On renormalise {token} : {division}.", "Renormalising {token}: {division}.")
NOTHING_CUT = Text("Le filtre ne coupe aucun token ici.", "The filter cuts no token here.")
CONTEXT_READ = Text("le modèle lit {context}", "the model reads {context}")
LAST_CHARACTER_ONLY = Text(
    "Comme dans le tableau de la leçon, le modèle ne lit ici que **le dernier caractère** "
    "({last}), alors qu’il en lit {usual} avec `/generate`.",
    "As in the lesson’s table, the model reads only **the last character** here ({last}), "
    "whereas it reads {usual} with `/generate`.",
)
CONTEXT_NONE = Text("le modèle ne lit aucun contexte", "the model reads no context")


def table_card(
    say: Speaker, run_id: int, table: Table, model: Model, note: str | None, *, public: bool
) -> Card:
    """The distribution before and after the settings, or at three temperatures by default."""
    neutral = _is_neutral(table)
    temperatures = TABLE_TEMPERATURES if neutral else [table.settings.temperature]
    outlooks = [
        look_ahead(model, table.prompt, replace(table.settings, temperature=it), table.written)
        for it in temperatures
    ]
    heading, *body = _temperatures(say, outlooks) if neutral else _change(say, table, outlooks[0])
    return Card(
        [
            heading,
            _short_context_note(say, table, model),
            *body,
            *whole_texts(say, model.normalise(table.prompt), {}, shortened=False),
            _footer(say, table, outlooks[0], note),
            *_controls(say, run_id, table, model, public),
        ]
    )


def _has_other_context(table: Table, model: Model) -> bool:
    """Whether to offer the other context length, which needs a prompt of the learner's own."""
    own_prompt = table.prompt != TABLE_PROMPT and len(table.prompt) > 1
    return (
        own_prompt
        and bool(model.capabilities.max_context)
        and table.settings.context in OTHER_CONTEXT
    )


def _short_context_note(say: Speaker, table: Table, model: Model) -> str | None:
    if table.settings.context != 1 or not _has_other_context(table, model):
        return None
    last = md.token(model.normalise(table.prompt)[-1])
    return say(LAST_CHARACTER_ONLY, last=last, usual=DEFAULTS.context)


def _is_neutral(table: Table) -> bool:
    about_a_question = table.made_up or table.show_logits or table.focus
    return not about_a_question and all(
        getattr(table.settings, name) == getattr(TABLE_SETTINGS, name) for name in SHAPING
    )


def _temperatures(say: Speaker, outlooks: Sequence[Outlook]) -> list[Block]:
    titled = [(temperature_title(say, it.distribution.temperature), it) for it in outlooks]
    lesson = _unmovable(say, outlooks[0].distribution) or say(TABLE_LESSON)
    return [
        md.lines(f"### {say(TABLE_TITLE)}", lesson),
        distribution_picture(say, titled),
        figures(say, outlooks[0], {title: it.distribution.final for title, it in titled}),
    ]


def _change(say: Speaker, table: Table, outlook: Outlook) -> list[Block]:
    distribution = outlook.distribution
    rank = min(table.focus, len(distribution.scores) - 1)
    before, after = float(distribution.base[rank]), float(distribution.final[rank])
    moved = percent(before, say.language) != percent(after, say.language)
    title = say(
        CHANGE_TITLE if moved else NO_CHANGE_TITLE,
        token=md.token(outlook.spell(rank)),
        before=before,
        after=after,
    )
    ends = before_and_after(say, distribution)
    return [
        f"### {title}",
        stages_picture(say, outlook, rank),
        md.lines(*_explanation(say, outlook, table.settings, rank)),
        logits_table(say, outlook) if table.show_logits else figures(say, outlook, ends, rank),
    ]


def _unmovable(say: Speaker, distribution: Distribution) -> str | None:
    """A sentence on why the temperature has no effect on this distribution, or None."""
    if len(distribution.scores) == 1:
        return say(ONLY_ONE)
    return say(ALL_TIED) if distribution.scores[0] == distribution.scores[-1] else None


def _explanation(say: Speaker, outlook: Outlook, settings: Settings, rank: int) -> list[str]:
    distribution, temperature = outlook.distribution, settings.temperature
    if len(distribution.tokens) == 1:
        return [say(ONLY_ONE)]
    if temperature == 0:
        return [say(common.NOTHING_DRAWN)]
    heat = NEUTRAL if temperature == 1 else COLD if temperature < 1 else HOT
    reason = say(PENALISED if settings.penalised else heat, temperature=temperature)
    lines = [_unmovable(say, distribution) or reason]
    if distribution.kept < len(distribution.tokens):
        return [
            *(lines if temperature != 1 else []),
            kept_line(say, distribution),
            _renormalised(say, outlook, rank if rank < distribution.kept else 0),
        ]
    filtered = in_use(settings, acting_on("filter"))
    return [*lines, say(NOTHING_CUT)] if filtered else lines


def _renormalised(say: Speaker, outlook: Outlook, rank: int) -> str:
    division = renormalisation(outlook.distribution, rank)
    return say(RENORMALISED, token=md.token(outlook.spell(rank)), division=division)


def _footer(say: Speaker, table: Table, outlook: Outlook, note: str | None) -> str:
    prompt, context = outlook.model.normalise(table.prompt), outlook.prediction.context
    reads = say(CONTEXT_READ, context=md.token(context)) if context else say(CONTEXT_NONE)
    return md.lines(
        None if table.made_up else prompt_line(say, prompt),
        None if _is_neutral(table) else f"**{settings_line(say, table.settings, SHAPING)}**",
        md.small(
            None if context is None else f"{setting(say, table.settings, 'context')} · {reads}",
            backed_off_note(say, outlook) or unknown_note(say, outlook.model, prompt),
            candidates_note(say, outlook),
            blocks_note(say, outlook),
            None if table.made_up else model_line(say, outlook.model),
            note,
        ),
    )


def _controls(say: Speaker, run_id: int, table: Table, model: Model, public: bool) -> list[Block]:
    prompts = [
        Option(prompt, Action.OTHER_PROMPT.id(run_id, place))
        for place, prompt in enumerate(model.capabilities.only_prompts)
    ]
    generate = Button(say(GENERATE), Action.GENERATE_FROM.id(run_id), "primary")
    form, *more_forms = table_forms(table)
    edit = Button(say(text.EDIT), Action.EDIT.id("temperature", run_id, form), emoji="✏️")
    back = Button(say(THREE_TEMPERATURES), Action.THREE_TEMPERATURES.id(run_id), emoji="↩️")
    return [
        Row(*heat_buttons(say, "temperature", run_id, table.settings.temperature)),
        Row(context_button(say, "temperature", run_id, table.settings.context))
        if _has_other_context(table, model)
        else None,
        Row(generate if model.capabilities.writes_text and not table.made_up else None, edit),
        Row(*more_buttons(say, "temperature", run_id, more_forms)),
        Row(
            None if table.made_up or _is_neutral(table) else back,
            None if public else show_button(say, Action.TABLE.id(run_id)),
        ),
        Menu(say(OTHER_PROMPT), Link.MENU.id("prompts"), prompts) if prompts else None,
    ]
