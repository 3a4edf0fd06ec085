"""The Discord bot, its store and the `minilab` command."""
