"""Reading a course folder: its settings, topics and secret."""
