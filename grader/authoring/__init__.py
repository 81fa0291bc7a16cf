"""Starting a course or a topic, and proving it sound."""
