"""Charts, drawn as PNG files from plain data."""
