"""Each row is timed beside its baseline, in the same run. docs/speed.md has the figures."""
