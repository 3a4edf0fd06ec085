"""Starting a post in a forum, which needs a title and sometimes a tag."""

import re
from typing import Any

import discord

from bot.ui import markdown as md
from quizzes.characters import cut_to_fit

_LONGEST_TITLE = 100
_OPEN = re.compile(r"question|aide|help|\b(non|pas|not)\W|\bun(solved|resolved|answered)", re.I)
_CLOSED = re.compile(
    r"\b(r[ée]solue?s?|réglée?s?|r[ée]pondue?s?|ferm[ée]e?s?|termin[ée]e?s?|clos"
    r"|(re)?solved|answered|closed|done|fixed|doublon|duplicate|archiv\w+)\b|[✅✔☑]",
    re.IGNORECASE,
)
_NEGATED = re.compile(r"\b(non|pas|not)\b", re.IGNORECASE)
_GENERAL = re.compile(r"autre|other|g[ée]n[ée]ral|divers|misc", re.IGNORECASE)


async def start_post(forum: discord.ForumChannel, title: str, **message: Any) -> discord.Message:
    tags = _usable_tags(forum)[:1] if forum.flags.require_tag else []
    created = await forum.create_thread(name=post_name(title), applied_tags=tags, **message)
    return created.message


def post_name(title: str) -> str:
    return cut_to_fit(md.unlinked(" ".join(title.split())), _LONGEST_TITLE).strip() or "MiniLab"


def lacks_tag(channel: object) -> bool:
    """Whether this is a forum that requires a tag, but has none that suits a new post."""
    return (
        isinstance(channel, discord.ForumChannel)
        and channel.flags.require_tag
        and not _usable_tags(channel)
    )


def _usable_tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    """Tags for questions come first, then catch-all tags, then the rest in the forum's order."""
    tags = [it for it in forum.available_tags if not it.moderated and not _means_closed(it.name)]
    return sorted(tags, key=lambda it: (not _OPEN.search(it.name), not _GENERAL.search(it.name)))


def _means_closed(name: str) -> bool:
    return bool(_CLOSED.search(name)) and not _NEGATED.search(name)
