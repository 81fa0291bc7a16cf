"""A release's pools as a question bank for Moodle or Canvas."""
