"""The handlers behind a run's "Explore" menu."""

from bot.chat.commands.explore import compare, decoder, share, steps, versus

__all__ = ["compare", "decoder", "share", "steps", "versus"]
