"""The views behind a run's Explore menu, one module each."""

from bot.features import lab
from bot.features.explore import (
    beams,
    code,
    compare,
    decoder,
    faults,
    share,
    spins,
    sweeps,
    versus,
    why,
    working,
)
from bot.features.explore.actions import Action
from bot.features.explore.why import show_why

__all__ = ["show_why", "working"]

lab.add_to_menu(
    why.ENTRY,
    decoder.ENTRY,
    spins.ENTRY,
    compare.ENTRY,
    sweeps.TEMPERATURES,
    sweeps.CONTEXTS,
    faults.ENTRY,
    beams.ENTRY,
    versus.ENTRY,
    share.ENTRY,
    code.ENTRY,
)
lab.allow_showing(
    Action.WHY,
    Action.WORKING,
    Action.SPIN,
    Action.SPIN_TOKEN,
    Action.COMPARE,
    Action.SWEEP,
    Action.FAULTS,
    Action.VERSUS,
)
