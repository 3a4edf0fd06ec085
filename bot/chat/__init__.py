"""The only package that imports discord.py: routing, rendering and delivery."""
