"""Writing Discord's Markdown, without letting other people's text be read as Markdown."""

import re

from bot.runs.user_input import mark_spaces
from quizzes.escaping import INVISIBLE as INVISIBLE
from quizzes.escaping import escaped as escaped
from quizzes.escaping import unescaped as unescaped
from quizzes.escaping import unlinked as unlinked
from quizzes.inline_code import SPACE_MARK
from quizzes.inline_code import code as code
from quizzes.inline_code import head as head
from quizzes.inline_code import token as token
from quizzes.inline_code import visible as visible
from quizzes.monospace import monospace_table


def styled(text: str, marker: str) -> str:
    """Escape `text`, and wrap each of its lines in `marker`: `*` or `**`."""

    def wrap(run: re.Match[str]) -> str:
        # A marker only takes effect next to a letter. An invisible character does as well.
        left, right = ("" if edge.isalnum() else INVISIBLE for edge in (run[0][0], run[0][-1]))
        return f"{marker}{left}{run[0]}{right}{marker}"

    return re.sub(r"\S(?:[^\n]*\S)?", wrap, escaped(text))


def quote(markdown: str) -> str:
    """A block quote, which unlike a code block wraps on every screen and can hold bold text."""
    rows = re.sub(r"\n\s*\n", "\n", markdown).strip().split("\n")
    return "\n".join(f"> {row.strip()}" for row in rows)


def block(text: str, language: str = "") -> str:
    apart = re.sub(r"`(?=`)", f"`{INVISIBLE}", text)
    return f"```{language}\n{apart}\n```"


def typed(text: str, limit: int = 60) -> str:
    """Typed text as inline code, with its outer spaces made visible."""
    return code(middle_cut(mark_spaces(text), limit) or SPACE_MARK)


def link(label: str, url: str | None) -> str:
    """A link, or just the label if there is no URL. Square brackets in the label become round."""
    return f"[{label.replace('[', '(').replace(']', ')')}]({url})" if url else label


def small(*lines: str | None) -> str:
    return "\n".join(f"-# {line}" for text in lines if text for line in text.split("\n"))


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def uncapitalised(text: str) -> str:
    """Lower the first letter, for use inside a sentence. The symbol `T` stays a capital."""
    return text if text.split()[0] == "T" else text[:1].lower() + text[1:]


def tail(text: str, limit: int) -> str:
    return text if len(text) <= limit else "…" + text[1 - limit :]


def middle_cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else head(text, limit // 2) + text[-(limit // 2) :]


def table(rows: list[list[str]]) -> str:
    """A monospace table, with labels on the left, that a phone shows without wrapping."""
    return block(monospace_table(rows))
