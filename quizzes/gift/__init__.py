"""Reading Moodle's GIFT format."""
