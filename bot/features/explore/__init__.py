"""The views behind a run's Explore menu, one module each."""

from bot.features import playground
from bot.features.explore import (
    as_code,
    beams,
    calculation,
    decoder,
    faults,
    one_change,
    share,
    spins,
    sweeps,
    two_models,
    why,
)
from bot.features.explore.actions import Action
from bot.features.explore.why import show_why

__all__ = ["calculation", "show_why"]

playground.add_to_menu(
    why.ENTRY,
    decoder.ENTRY,
    spins.ENTRY,
    one_change.ENTRY,
    sweeps.TEMPERATURES,
    sweeps.CONTEXTS,
    faults.ENTRY,
    beams.ENTRY,
    two_models.ENTRY,
    share.ENTRY,
    as_code.ENTRY,
)
playground.allow_showing(
    Action.WHY,
    Action.WORKING,
    Action.SPIN,
    Action.SPIN_TOKEN,
    Action.COMPARE,
    Action.SWEEP,
    Action.FAULTS,
    Action.VERSUS,
)
