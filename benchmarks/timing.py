"""Timing two things in turn, and writing the row."""

import time
from statistics import median


def in_turn(ours, baseline, rounds):
    """Median seconds of each. They alternate, so that a busy moment slows both."""
    times = [], []
    for number in range(rounds + 1):
        for work, spent in zip((ours, baseline), times, strict=True):
            started = time.perf_counter()
            work(number)
            spent.append(time.perf_counter() - started)
    return [median(spent[1:]) for spent in times]


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    return "0"


def faster(work, times, name, target):
    ours, theirs = times
    ratio = theirs / ours
    return row(
        work,
        duration(ours),
        f"{name}: {duration(theirs)}",
        f"{ratio:.1f}× its speed",
        f"{target}×",
    )


def within(work, times, name, target):
    ours, theirs = times
    ratio = ours / theirs
    return row(
        work,
        duration(ours),
        f"{name}: {duration(theirs)}",
        f"{ratio:.1f}× its time",
        f"within {target}×",
    )


def under(work, seconds, target):
    return row(work, duration(seconds), target=f"under {duration(target)}")


def row(work, ours, baseline="", result="", target=""):
    return work, ours, baseline, result, target


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
