"""Creating a course or a topic, and verifying it."""
