"""Which lesson a channel belongs to."""

import re
import unicodedata
from collections.abc import Iterable

import discord

from quizzes.characters import without_accents
from quizzes.lessons import Course, Lesson

Postable = discord.TextChannel | discord.ForumChannel


def lessons_here(course: Course, interaction: discord.Interaction) -> list[Lesson]:
    """The lessons whose channel this is. A thread or a forum post counts as its parent."""
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.abc.GuildChannel):
        return []
    return [lesson for lesson in course if lesson.channel and _is(parent, lesson.channel)]


def find_channel(guild: discord.Guild, wanted: str) -> discord.abc.GuildChannel | None:
    return first_named(guild.channels, wanted)


def first_named(
    channels: Iterable[discord.abc.GuildChannel], wanted: str
) -> discord.abc.GuildChannel | None:
    """The channel with this name or id, preferring a text channel or a forum to a voice one."""
    named = [c for c in channels if _is(c, wanted) and not isinstance(c, discord.CategoryChannel)]
    return min(named, key=lambda channel: not isinstance(channel, Postable), default=None)


def _is(channel: discord.abc.GuildChannel, wanted: str) -> bool:
    return str(channel.id) == wanted or _bare(channel.name) == _bare(wanted)


def _bare(name: str) -> str:
    """A channel's name without decoration, so that `💬・questions-génération` still matches."""
    plain = unicodedata.normalize("NFKD", name)  # turns decorative letters into plain ones
    return re.sub(r"[\W_]", "", without_accents(plain.casefold())) or name
