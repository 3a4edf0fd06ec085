"""Operating a hosted bot: its start, its key, backups, erasures and checks."""
