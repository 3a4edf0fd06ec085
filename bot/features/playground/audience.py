"""Who sees a lab card: everyone in a lesson's channel, and only the learner elsewhere."""

from collections.abc import Mapping
from typing import Any

from bot.chat.channels import lessons_here
from bot.chat.turn import Turn
from corpus.own_texts import model_name
from engine.loading import LLM


def is_public(turn: Turn, options: Mapping[str, Any]) -> bool:
    """Whether everyone sees the card. `options` are a command's options, or a form's fields."""
    # The LLM's text is unfiltered, so it is private. Its name is checked, as it may not be loaded.
    uses_llm = model_name(options.get("model") or "") == LLM
    return is_lab_channel(turn) and not options.get("private") and not uses_llm


def is_lab_channel(turn: Turn) -> bool:
    """Whether this is any lesson's channel. A DM counts, so that its cards are not ephemeral."""
    return turn.interaction.guild_id is None or bool(lessons_here(turn.course, turn.interaction))
