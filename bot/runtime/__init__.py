"""Rate limits, caches and background work."""
