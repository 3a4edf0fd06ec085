"""Escaping plain text for Discord's Markdown, the format that lessons are written in."""

import re

INVISIBLE = "\u200b"
# Each match ends on the character to escape. Lists, headings and quotes must start a line.
_SPECIAL = re.compile(r"[\\*_~`|<\[\]]|&(?=\S)|:(?=\S)|^ *(?:[-+#>]|\d+[.)](?!\w))", re.MULTILINE)
# Discord makes a link of an address that has a scheme, and of an invite even without one.
_LINK = re.compile(r"(?<=:)(?=//)|(?<=discord\.)(?=\w+/)|(?<=discordapp\.)(?=\w+/)", re.IGNORECASE)


def unlinked(text: str) -> str:
    """The text with invisible characters added, so that its links and invites cannot be tapped."""
    return _LINK.sub(INVISIBLE, text)


def escaped(text: str) -> str:
    inert = _SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", unlinked(text))
    return inert.replace("@", f"@{INVISIBLE}")


def unescaped(markdown: str) -> str:
    """The text that `escaped` was given, less any invisible character."""
    return re.sub(r"\\(.)", r"\1", markdown.replace(INVISIBLE, ""))
