"""Percentages with enough decimals for a reader to check the calculation that they are in."""

import math
from collections.abc import Callable, Sequence

from engine import Distribution
from quizzes.wording import Text, rounded

_MOST_DECIMALS = 8
_DIVISION = Text.same("{before} ÷ {mass} ≈ {after}")
_WHOLE_POINTS = Text.same("{share:%}")


def fine_percent(share: float, decimals: int = 1) -> Text:
    """A share with at least `decimals` decimals, and more if it is small."""
    points = f"{{points:.{_decimals_for(share, decimals)}}}"
    return Text(f"{points} %", f"{points}%").fill(points=100 * float(share))


def _decimals_for(share: float, decimals: int) -> int:
    """At least `decimals`, and enough to show two significant digits (one if `decimals` is 0)."""
    first_digit = -math.floor(math.log10(100 * share)) if share else 0
    return min(max(decimals, first_digit + bool(decimals)), _MOST_DECIMALS)


def checkable_percents(
    shares: Sequence[float], result: Callable[..., object], fewest: int = 0
) -> list[Text]:
    """The terms of a calculation, with as many decimals as a reader needs to get its result.

    `result` takes the shares, and returns the result rounded as the card shows it.
    """
    for decimals in range(fewest, _MOST_DECIMALS + 1):
        shown = [float(rounded(100 * it, _decimals_for(it, decimals))) / 100 for it in shares]
        if not all(shown) or result(*shown) == result(*shares):
            break
    return [fine_percent(share, decimals) for share in shares]


def chance_to_show(distribution: Distribution, rank: int) -> float:
    """A token's final probability, kept under 1 if floats round it up although a rival can win."""
    has_a_rival = distribution.kept > 1 and math.isfinite(distribution.scores[1])
    return min(float(distribution.final[rank]), 0.9999 if has_a_rival else 1)


def renormalisation(distribution: Distribution, rank: int) -> Text:
    """The division that gives a kept token its final probability."""

    def quotient(before: float, mass: float) -> Text:
        share = before / mass
        return fine_percent(share) if share < 0.1 else _WHOLE_POINTS.fill(share=share)

    terms = float(distribution.tempered[rank]), distribution.kept_mass
    before, mass = checkable_percents(terms, quotient, fewest=1)
    return _DIVISION.fill(before=before, mass=mass, after=quotient(*terms))
