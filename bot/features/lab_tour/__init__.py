"""/lab: the guided tour, then the challenges."""

from bot.features.lab_tour import challenges, tour

__all__ = ["COMMANDS", "challenges"]

COMMANDS = [tour.COMMAND]
