"""Tokens and other exact text as inline code, in which every character shows."""

import unicodedata

from quizzes.escaping import INVISIBLE

SPACE_MARK, LINE_MARK = "␣", "⏎"


def code(text: str) -> str:
    """Inline code. Escapes do not work in it, so invisible characters set backticks apart."""
    text = "".join(LINE_MARK if c == "\n" else "▯" if _hidden(c) else c for c in text)
    if "`" not in text:
        return f"`{text}`"
    return "``" + text.replace("`", f"{INVISIBLE}`{INVISIBLE}") + "``"


def token(spelt: str) -> str:
    return code(head(visible(spelt), 30) or "∅")


def visible(spelt: str) -> str:
    marked = spelt.replace(" ", SPACE_MARK).replace("\n", LINE_MARK)
    return "".join(ascii(c)[1:-1] if _hidden(c) or c.isspace() else c for c in marked)


def head(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
