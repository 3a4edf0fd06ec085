"""Rate limits, connections, caches, workers and background work."""
