"""What teachers see, and what they put to a class."""
