"""What the lab stores of a run, and how it is typed, replayed and worded."""
