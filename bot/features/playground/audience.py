"""Who sees a lab card: everyone in a lesson's channel, and only the learner elsewhere."""

from collections.abc import Mapping
from typing import Any

from bot.chat.channels import lessons_here
from bot.chat.turn import Turn
from corpus.own_texts import model_name
from engine.loading import LLM


def is_public(turn: Turn, options: Mapping[str, Any]) -> bool:
    """`options` are those of a command, or the fields of a form."""
    # What the LLM writes is unfiltered. It is recognised by name, as it may not have loaded yet.
    uses_llm = model_name(options.get("model") or "") == LLM
    return is_lab_channel(turn) and not options.get("private") and not uses_llm


def is_lab_channel(turn: Turn) -> bool:
    """A DM counts as one, so that its cards stay in the conversation."""
    return turn.interaction.guild_id is None or bool(lessons_here(turn.course, turn.interaction))
