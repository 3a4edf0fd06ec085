"""The class that a teacher's tool is about."""

from bot.chat.turn import Turn


def guild_id_of(turn: Turn) -> int:
    assert turn.interaction.guild_id is not None  # teacher tools refuse in DMs
    return turn.interaction.guild_id
