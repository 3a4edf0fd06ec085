"""An answer's demo, the example that the engine runs, as blocks of a card."""

from collections.abc import Mapping, Sequence

from bot.runs.wording import short_name
from bot.ui import markdown as md
from bot.ui.cards import Block, Picture
from bot.ui.distribution import is_filtered, logit_columns, stage_columns
from bot.ui.pictures import blocks_note, distribution_picture
from bot.ui.speaker import Speaker
from bot.ui.texts import loop_marks, marked
from bot.ui.token_rows import bar_picture, token_rows
from engine import Generation, Outlook
from engine.analysis import find_loop, invented_words
from quizzes.faq.demos import Panel, Shown
from quizzes.inline_code import SPACE_MARK
from quizzes.wording import NO_BREAK, Text, number, percent

_LONGEST_TEXT = 160
_LONGEST_TITLE = 24
_STEPS = 5
_ROWS = 3

CHANCE = Text("chances", "chance")
STEP = Text(
    "Le modèle lit {context}, le décodeur choisit {token}",
    "The model reads {context}, the decoder picks {token}",
)
IN_BOLD = Text("En gras : les mots absents du corpus.", "In bold: words absent from the corpus.")
MARKS_A_SPACE = Text("`␣` est un espace.", "`␣` is a space.")
DASHES = Text("Le pointillé : la coupe de top-p.", "Dashed line: where top-p cuts.")
SETTING = Text.same("{name} = {value}")
NOT_USED = Text("Cet exemple n’utilise pas {settings}.", "This example does not use {settings}.")


def demo_blocks(say: Speaker, shown: Shown) -> list[Block]:
    language = say.language
    titles = [panel.label[language].replace("`", "") for panel in shown.panels]
    outlooks = [it.result for it in shown.panels if isinstance(it.result, Outlook)]
    if shown.heading:
        return [md.small(shown.heading[language]), _side_by_side(say, titles, outlooks)]
    if _stacks_its_panels(say, shown):
        short = [md.head(title, _LONGEST_TITLE) for title in titles]
        return [distribution_picture(say, list(zip(short, outlooks, strict=True)))]
    blocks: list[Block] = []
    for panel in shown.panels:
        label, drawn = md.small(panel.label[language]), _panel(say, panel, len(shown.panels))
        blocks += [md.lines(label, drawn)] if isinstance(drawn, str) else [label, drawn]
    return blocks


def demo_notes(say: Speaker, shown: Shown, asked: Mapping[str, float]) -> list[str | None]:
    """Notes under a demo: how to read it, the settings that it ignored, and its source."""
    has_bold = any(
        panel.marks == "invented"
        and isinstance(panel.result, Generation)
        and invented_words(panel.result)
        for panel in shown.panels
    )
    unused = shown.unused(asked)
    compares_filters = any(panel.top_k_alone for panel in shown.panels)
    return [
        say(IN_BOLD) if has_bold else None,
        say(DASHES) if compares_filters and _stacks_its_panels(say, shown) else None,
        say(MARKS_A_SPACE) if _marks_a_space(say, shown) else None,
        say(NOT_USED, settings=_listed(say, unused)) if unused else None,
        shown.note[say.language] if shown.note else None,
    ]


def _stacks_its_panels(say: Speaker, shown: Shown) -> bool:
    return len(shown.panels) > 1 and all(_has_a_tail_cut(say, it) for it in shown.panels)


def _marks_a_space(say: Speaker, shown: Shown) -> bool:
    """Whether ␣ appears in the demo's caption, its labels or its lists of tokens."""
    texts = [it[say.language] for it in (shown.caption, shown.heading) if it]
    for panel in shown.panels:
        texts.append(panel.label[say.language])
        if isinstance(panel.result, Outlook) and panel.marks == "logits":
            texts.append(_logits_table(say, panel.result))
        elif isinstance(panel.result, Generation) and panel.marks == "steps":
            texts.append(_steps(say, panel.result))
    return any(SPACE_MARK in it for it in texts)


def _listed(say: Speaker, settings: Mapping[str, float]) -> str:
    def written(value: float) -> str:
        return f"{value:.0f}" if value % 1 == 0 else number(value, say.language)

    return " · ".join(
        say(SETTING, name=short_name(name), value=written(value))
        for name, value in settings.items()
    )


def _panel(say: Speaker, panel: Panel, panels: int) -> Block:
    result = panel.result
    if isinstance(result, Generation):
        return _steps(say, result) if panel.marks == "steps" else _text(result, panel)
    if panel.marks == "logits":
        return _logits_table(say, result)
    if panels > 1:
        return _favourites(say, result)
    if panel.top_k_alone:
        return _side_by_side(say, ["Top-k", "Top-p"], [panel.top_k_alone, result])
    if _has_a_tail_cut(say, panel):
        return distribution_picture(say, [(say(CHANCE).capitalize(), result)])
    columns = stage_columns(say, result.distribution)
    return bar_picture(say, list(columns), token_rows(say, result, list(columns.values()), _ROWS))


def _has_a_tail_cut(say: Speaker, panel: Panel) -> bool:
    """Whether a filter cuts among thousands of tokens, which rows of bars cannot show."""
    result = panel.result
    if not isinstance(result, Outlook) or panel.marks == "logits":
        return False
    return is_filtered(result.distribution) and blocks_note(say, result) is not None


def _text(run: Generation, panel: Panel) -> str:
    spans = []
    if panel.marks == "invented":
        spans = [span for span, _ in invented_words(run)]
    elif panel.marks == "loop" and (loop := find_loop(run.text)):
        spans = loop_marks(loop)
    quoted = marked(run, spans, _LONGEST_TEXT)
    return quoted.removesuffix("…") + "…" if run.finish_reason == "length" else quoted


def _steps(say: Speaker, run: Generation) -> str:
    steps = map(run.step, range(min(len(run.tokens), _STEPS)))
    return md.lines(
        *(
            say(STEP, context=md.token(it.prediction.context or ""), token=md.token(it.token))
            for it in steps
        )
    )


def _side_by_side(say: Speaker, titles: Sequence[str], outlooks: Sequence[Outlook]) -> Picture:
    """Chart one prompt under two settings. A row is greyed only if both settings cut it."""
    strictest = min(outlooks, key=lambda it: it.distribution.kept)
    rows = token_rows(say, strictest, [it.distribution.final for it in outlooks], _ROWS)
    if outlooks[-1] is not strictest:
        # `token_rows` writes "cut" in the last column, so the strictest outlook must be there.
        shares = [it.distribution.final for it in reversed(outlooks)]
        rows = [
            row._replace(cells=row.cells[::-1]) for row in token_rows(say, strictest, shares, _ROWS)
        ]
    lit = [row._replace(cut=not any(cell.share for cell in row.cells)) for row in rows]
    return bar_picture(say, titles, lit)


def _favourites(say: Speaker, outlook: Outlook) -> str:
    """The best tokens as a line of text, since two charts would not fit a phone's screen."""
    shares = outlook.distribution
    best = [
        f"{md.token(outlook.spell(rank))}{NO_BREAK}{percent(float(share), say.language)}"
        for rank, share in enumerate(shares.tempered[:_ROWS])
    ]
    return md.quote(" · ".join(best))


def _logits_table(say: Speaker, outlook: Outlook) -> str:
    shares = outlook.distribution
    scores = logit_columns(say, shares, _ROWS)
    rows = [
        [
            md.head(md.visible(outlook.spell(rank)), 7),
            *(column[rank] for column in scores.values()),
            percent(float(shares.final[rank]), say.language).replace(NO_BREAK, " "),
        ]
        for rank in range(min(len(shares.tokens), _ROWS))
    ]
    return md.table([["", *scores, say(CHANCE)], *rows])
