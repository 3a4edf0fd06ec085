"""What keeps a hosted bot sound: its key, backups, erasures and checks."""
