"""/lab: the guided tour, then the challenges."""

from bot.features.tour import challenges, steps

__all__ = ["COMMANDS", "challenges"]

COMMANDS = [steps.COMMAND]
