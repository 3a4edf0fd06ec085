"""The views that explain a run. They read the engine's records and compute nothing."""
