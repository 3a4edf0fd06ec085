"""One folder per feature. Other features may import only its `__init__`."""
