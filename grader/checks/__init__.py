"""Running checks on student code, and naming the mistake when they fail."""
