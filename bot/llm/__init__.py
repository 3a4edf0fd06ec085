"""The real language model: its queue, and its process."""
