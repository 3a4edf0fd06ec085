"""Cleaning a text, counting it, and the statistics that ship with the project."""
