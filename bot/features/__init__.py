"""One folder per feature. Its `__init__` is all that the other features may import of it."""
