"""The views behind a run's Explore menu."""

from bot.features.explore import code, compare, decoder, faults, share, spins, sweeps, versus, why
from bot.features.explore.why import why

__all__ = ["code", "compare", "decoder", "faults", "share", "spins", "sweeps", "versus", "why"]
