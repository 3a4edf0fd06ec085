"""Data in, PNG out."""
