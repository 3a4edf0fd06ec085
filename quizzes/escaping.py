"""Keeping plain text plain in Discord's Markdown, which lessons are written in."""

import re

INVISIBLE = "\u200b"
# Each match ends on the character to escape. Lists, headings and quotes need a line's start.
_SPECIAL = re.compile(r"[\\*_~`|<\[\]]|&(?=\S)|:(?=\S)|^ *(?:[-+#>]|\d+[.)](?!\w))", re.MULTILINE)


def escaped(text: str) -> str:
    inert = _SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return inert.replace("@", f"@{INVISIBLE}")


def unescaped(markdown: str) -> str:
    """The text that `escaped` was given."""
    return re.sub(r"\\(.)", r"\1", markdown.replace(f"@{INVISIBLE}", "@"))
