"""The answers to learners' questions, and finding the right one."""
