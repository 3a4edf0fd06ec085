"""Lessons, questions and the rules that grade them. Nothing here knows Discord, SQL or time."""
