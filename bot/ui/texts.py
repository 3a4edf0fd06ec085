"""Generated text on a card."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.runs.wording import stop_reason
from bot.ui import markdown as md
from bot.ui.speaker import Speaker
from engine import Generation, Model
from engine.analysis import Loop, Span
from engine.stopping import Ending
from quizzes.inline_code import LINE_MARK, SPACE_MARK
from quizzes.wording import Text

NOTHING_WRITTEN = Text("(rien n’est ajouté)", "(nothing is added)")

LONGEST_TEXT = 360
_LEAD_IN = 24
_SO_FAR = 70
_FIRST_WORD, _LAST_WORD = re.compile(r"\A\S{0,20} "), re.compile(r" \S{0,20}\Z")


def output(say: Speaker, run: Generation, limit: int = LONGEST_TEXT) -> str:
    """A run's text after the end of its prompt, and why it stopped."""
    return md.lines(
        quoted(say, run.prompt, run.text, limit),
        why_stopped(say, run.model, run.tokens, run.ending),
    )


def quoted(say: Speaker, prompt: str, written: str, limit: int) -> str:
    if not written:
        return md.quote(f"{lead_in(prompt)} {say(NOTHING_WRITTEN)}")
    return md.quote(lead_in(prompt) + md.escaped(_abridged(_blanks_shown(written), limit)))


def _abridged(text: str, limit: int) -> str:
    """Shorten a long text to its start and its end, cutting between words."""
    if len(text) <= limit:
        return text
    start, end = text[: limit // 2 - 2], text[2 - limit // 2 :]
    return f"{_LAST_WORD.sub('', start)} […] {_FIRST_WORD.sub('', end)}"


def bold(passage: str) -> str:
    return md.styled(passage, "**")


def boxed(token: str) -> str:
    """A token in bold brackets, since one bold letter is easily missed and a space is invisible."""
    return bold(f"[{md.visible(token)}]")


def marked(
    run: Generation,
    spans: Iterable[Span],
    limit: int = LONGEST_TEXT,
    mark: Callable[[str], str] = bold,
) -> str:
    """The run's text with its `spans` marked. A long text is cropped around the first span."""
    spans, written = list(spans), _blanks_shown(run.text)
    start = max(0, spans[0].start - limit // 2) if spans and spans[0].end > limit else 0
    end, cursor = start + limit, start
    parts = ["…" if start else lead_in(run.prompt)]
    for span in spans:
        if cursor <= span.start < end:
            inside = written[span.start : min(span.end, end)]
            parts += [md.escaped(written[cursor : span.start]), mark(inside)]
            cursor = span.end
    return md.quote(
        "".join([*parts, md.escaped(written[cursor:end]), "…" if len(written) > end else ""])
    )


def _blanks_shown(written: str) -> str:
    """Mark the spaces and line breaks that Discord would collapse. Offsets do not change."""
    spaced = re.sub(r"\A +\Z| {2,}", lambda spaces: SPACE_MARK * len(spaces[0]), written)
    return spaced.replace("\n", LINE_MARK)


def so_far(prompt: str, written: str) -> str:
    shown = md.tail(written.replace("\n", LINE_MARK), _SO_FAR)
    return (lead_in(prompt) if len(written) <= _SO_FAR else "") + md.escaped(shown)


def lead_in(prompt: str) -> str:
    """The end of the prompt in italics, safe to follow with another Markdown marker."""
    italic = md.styled(md.tail(prompt.replace("\n", LINE_MARK), _LEAD_IN), "*")
    return italic + md.INVISIBLE if italic.endswith("*") else italic


def why_stopped(say: Speaker, model: Model, tokens: Sequence[int], ending: Ending) -> str:
    why = stop_reason(say.language, model, tokens, ending, lambda it: md.typed(it, 16))
    return md.small(why, f"`finish_reason: {ending.finish_reason}`")


def loop_marks(loop: Loop) -> list[Span]:
    """The spans of every other turn of a loop, so that marking them shows where each turn ends."""
    starts = range(loop.start, loop.end, 2 * loop.period)
    return [Span(start, min(start + loop.period, loop.end)) for start in starts]
