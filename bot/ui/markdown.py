"""Discord's Markdown, and keeping other people's text out of it."""

import re
import unicodedata

from bot.runs.typed import LINE_MARK, SPACE_MARK, mark_spaces
from quizzes.escaping import INVISIBLE as INVISIBLE
from quizzes.escaping import escaped as escaped
from quizzes.layout import monospace_table


def styled(text: str, marker: str) -> str:
    """Someone's text between markers, `*` or `**`, a line at a time."""

    def wrap(run: re.Match[str]) -> str:
        # A marker only takes effect next to a letter, which the invisible character stands for.
        left, right = ("" if edge.isalnum() else INVISIBLE for edge in (run[0][0], run[0][-1]))
        return f"{marker}{left}{run[0]}{right}{marker}"

    return re.sub(r"\S(?:[^\n]*\S)?", wrap, escaped(text))


def quote(markdown: str) -> str:
    """Unlike a code block, a quote wraps on every screen and can hold marks."""
    rows = re.sub(r"\n\s*\n", "\n", markdown).strip().split("\n")
    return "\n".join(f"> {row.strip()}" for row in rows)


def code(text: str) -> str:
    """Inline code. It cannot hold an escape, so backticks are kept apart instead."""
    text = "".join(LINE_MARK if c == "\n" else "▯" if _hidden(c) else c for c in text)
    if "`" not in text:
        return f"`{text}`"
    return "``" + text.replace("`", f"{INVISIBLE}`{INVISIBLE}") + "``"


def block(text: str, language: str = "") -> str:
    apart = re.sub(r"`(?=`)", f"`{INVISIBLE}", text)
    return f"```{language}\n{apart}\n```"


def typed(text: str, limit: int = 60) -> str:
    """Someone's text, exactly as it was received: outer spaces show."""
    return code(middle_cut(mark_spaces(text), limit) or SPACE_MARK)


def token(spelt: str) -> str:
    return code(head(visible(spelt), 30) or "∅")


def visible(spelt: str) -> str:
    marked = spelt.replace(" ", SPACE_MARK).replace("\n", LINE_MARK)
    return "".join(ascii(c)[1:-1] if _hidden(c) or c.isspace() else c for c in marked)


def small(*lines: str | None) -> str:
    return "\n".join(f"-# {line}" for text in lines if text for line in text.split("\n"))


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def uncapitalised(text: str) -> str:
    """For a label that goes on a sentence. `T` stays a capital."""
    return text if text.split()[0] == "T" else text[:1].lower() + text[1:]


def head(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def tail(text: str, limit: int) -> str:
    return text if len(text) <= limit else "…" + text[1 - limit :]


def middle_cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else head(text, limit // 2) + text[-(limit // 2) :]


def table(rows: list[list[str]]) -> str:
    """A monospace table, with labels on the left, that a phone shows without wrapping."""
    return block(monospace_table(rows))


def _hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
